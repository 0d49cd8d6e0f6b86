package io.codaprof.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StepReaderTest {
  private static final RegionDef SLEEP = RegionDef.of("user", "sleep", RegionDef.ROLE_WAIT);

  @TempDir Path directory;

  @Test
  void workIsSummedFromInitToFinalize() throws IOException {
    assertThat(
            steps(
                own -> {
                  SyntheticThread other = own.thread("other").work("early", 40);
                  own.enter("main").work("before", 100).enter(mpi("MPI_Init")).compute(9).leave();
                  other.idleUntil(own.now()).work("late", 50).compute(5);
                  own.work("a", 1)
                      .compute(2)
                      .work("a", 3)
                      .enter(mpi("MPI_Pack"))
                      .compute(4)
                      .leave();
                  own.enter(mpi("MPI_Reduce")).compute(500).work("callback", 6).leave();
                  own.enter(SLEEP).compute(7).idleUntil(own.now() + 70).leave();
                  own.enter(RegionDef.FINALIZE).compute(9).leave().work("after", 100);
                }))
        .containsExactly(
            "main 2 1",
            "MPI_Init 0 1",
            "a 4 2",
            "MPI_Pack 4 1",
            "MPI_Reduce",
            new TraceEvent.Handling(500, 0, 0).toString(),
            "callback 6 1",
            "sleep 7 1",
            "SLEEP_OR_IO 70",
            "MPI_Finalize",
            new TraceEvent.End(0, 0, 0).toString());
  }

  @Test
  void spinningIsDroppedAndLongerGapsStay() throws IOException {
    assertThat(
            steps(
                own -> {
                  own.enter(mpi("MPI_Iprobe")).leave().work("spin", 9_000);
                  own.enter(SLEEP).idleUntil(1_000_000).leave();
                  own.enter(mpi("MPI_Iprobe")).leave().work("real", 10_000);
                  own.enter(mpi("MPI_Iprobe")).writer().probed(own.now(), 0, 0, 0, 4);
                  own.leave();
                }))
        .containsExactly(
            "MPI_Iprobe 0 2",
            "spin 0 1",
            "sleep 0 1",
            "real 10000 1",
            "MPI_Iprobe",
            new TraceEvent.Probe(0, 0, 4).toString(),
            "MPI_Finalize",
            new TraceEvent.End(0, 0, 9_000).toString());
  }

  @Test
  void theThreadThatCalledInitIsReplayed() throws IOException {
    assertThat(steps(own -> own.thread("mpi").enter(mpi("MPI_Init")).leave().work("a", 3)))
        .startsWith("MPI_Init 0 1", "a 3 1", "MPI_Finalize");
  }

  private static RegionDef mpi(String name) {
    return RegionDef.of(RegionDef.PARADIGM_MPI, name, RegionDef.ROLE_FUNCTION);
  }

  private List<String> steps(Consumer<SyntheticThread> program) throws IOException {
    TraceReader in = SyntheticThread.trace(directory, 1, program).readers().get(0);
    List<String> steps = new ArrayList<>();
    for (TraceEvent step = in.next(); step != null; step = in.next()) {
      if (step instanceof TraceEvent.Work work) {
        steps.add(in.paths().region(work.path()).name() + " " + work.nanos() + " " + work.visits());
      } else if (step instanceof TraceEvent.Lapse lapse) {
        steps.add(lapse.cause() + " " + lapse.nanos());
      } else if (!(step instanceof TraceEvent.Contact)) {
        steps.add(
            step instanceof TraceEvent.Call call
                ? in.paths().region(call.path()).name()
                : step.toString());
      }
    }
    return steps;
  }
}
