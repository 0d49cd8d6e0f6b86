package io.codaprof.internal.predict.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.aggregate.FileAggregation;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.diff.Comparison;
import io.codaprof.internal.diff.DiffFile;
import io.codaprof.internal.diff.DiffText;
import io.codaprof.internal.model.generate.Runs;
import io.codaprof.internal.predict.Script;
import io.codaprof.internal.predict.calibrate.TracedRun;
import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.machine.Processors;
import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.predict.network.SimpleNetwork;
import io.codaprof.internal.predict.replay.Prediction;
import io.codaprof.internal.predict.replay.Replay;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.report.Notices;
import io.codaprof.internal.report.render.Report;
import io.codaprof.internal.trace.ThreadLink;
import io.codaprof.internal.trace.Trace;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PredictionFileTest {
  @TempDir Path directory;

  /** Rank 1 waits 2 s for a message that takes 1 s, and then works for 1 s. */
  private Trace pipeline(double otherThreads, double blocked) throws IOException {
    return Script.trace(
        directory,
        2,
        own -> {
          if (own.rank == 0) {
            own.work("solve/produce", 2);
            own.send(1, 500);
          } else {
            own.thread.idleUntil(2_000_000_000);
            own.receive(0);
            own.work("solve/consume", 1);
            if (blocked > 0) {
              own.sleep(blocked);
            }
            if (otherThreads > 0) {
              // Nobody waits for it.
              own.thread
                  .link(ThreadLink.THREAD_START, 1)
                  .thread("helper")
                  .link(ThreadLink.THREAD_BEGIN, 1)
                  .compute((long) (otherThreads * 1e9));
              own.thread.idleUntil(own.thread.now() + 1);
            }
          }
        });
  }

  private Prediction replay(Trace trace, double speed) throws IOException {
    Line line = new Line(0.5, 1000);
    Machine.Wiring wiring = ranks -> new SimpleNetwork(rank -> rank, line, line);
    return Replay.run(trace, new Machine("big", Processors.of(speed), 0, 1000, wiring), directory);
  }

  private Reliability reliability(Trace trace) throws IOException {
    return new Reliability(replay(trace, 1), TracedRun.of(trace, directory, Progress.NONE));
  }

  private CubeFile predict(Trace trace, String machine, double speed) throws IOException {
    Path file = directory.resolve(machine + ".cubex");
    new PredictionFile(replay(trace, speed), reliability(trace), trace, machine, "two nodes")
        .write(file);
    return CubeFile.open(file);
  }

  private static void assertCells(CubeFile file, String metric, String region, double... cells)
      throws IOException {
    CallPath path =
        file.callPaths().stream()
            .filter(each -> each.region().name().equals(region))
            .findFirst()
            .orElseThrow();
    assertThat(file.exclusive(file.metric(metric).orElseThrow(), path))
        .as(metric + " of " + region)
        .containsExactly(cells, within(1e-9));
  }

  private static Report report(CubeFile file) throws IOException {
    Report.Request plain =
        new Report.Request(
            Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), List.of());
    return Report.of(file, plain, 25, Progress.NONE);
  }

  @Test
  void theFileHoldsTheClosedForm() throws IOException {
    try (CubeFile file = predict(pipeline(0, 0), "big", 1)) {
      assertCells(file, "time", "MPI_Recv", 0, 3);
      assertCells(file, "time", "MPI_Finalize", 1.5, 0);
      assertCells(file, "wait_time", "MPI_Recv", 0, 2);
      assertCells(file, "critical_path", "produce", 2, 0);
      assertCells(file, "critical_path", "MPI_Recv", 0, 1);
      assertCells(file, "critical_path", "consume", 0, 1);
      assertCells(file, "bytes_sent", "MPI_Send", 500, 0);
      assertCells(file, "bytes_received", "MPI_Recv", 0, 500);
      assertCells(file, "visits", "solve", 1, 1);
      assertThat(file.groups().stream().map(group -> group.node().name()))
          .containsExactly("node0", "node1");
      assertThat(file.attributes())
          .containsEntry(Predicted.MACHINE, "big")
          .containsEntry(Predicted.DESCRIPTION, "two nodes")
          .containsEntry(Predicted.RUN_ID, "1")
          .doesNotContainKey(Predicted.CAVEAT);
    }
  }

  @Test
  void theOverviewAndTheReportAgree() throws IOException {
    Trace trace = pipeline(0, 0);
    try (CubeFile file = predict(trace, "big", 1)) {
      List<String> overview = Overview.lines(replay(trace, 1), reliability(trace), file);
      assertThat(overview)
          .startsWith(
              "Predicted time on big: 4.000 s for 2 ranks",
              "Work 37.5%, waiting for ranks 43.8%, transfer 18.8%")
          .contains("Critical path: 4.000 s", "  2.000  50.0%  solve > produce");
      StringWriter text = new StringWriter();
      report(file).writeText(text, false);
      assertThat(text.toString())
          .contains("is a prediction for big.", "Predicted time 4.000 s")
          .contains(overview.subList(overview.indexOf("Critical path: 4.000 s"), overview.size()))
          .doesNotContain("cores", "start-up", "Idle workers");
      StringWriter json = new StringWriter();
      report(file).writeJson(json);
      assertThat(json.toString())
          .contains("\"prediction\": \"big\"", "\"critical_path\": [", "\"wait_time\": [");
    }
  }

  @Test
  void theSameInputGivesTheSameValues() throws IOException {
    Trace trace = pipeline(0, 0);
    try (CubeFile a = predict(trace, "a", 3);
        CubeFile b = predict(trace, "b", 3)) {
      StringBuilder text = new StringBuilder();
      new DiffText(new Comparison(a, b, false, Progress.NONE), 10, false).write(text);
      assertThat(text).contains("No call path differs").doesNotContain("MPI_Init");
    }
  }

  @Test
  void twoPredictionsAreComparedByTheirWaiting() throws IOException {
    Trace trace = pipeline(0, 0);
    Path difference = directory.resolve("difference.cubex");
    StringBuilder text = new StringBuilder();
    try (CubeFile a = predict(trace, "slow", 1);
        CubeFile b = predict(trace, "fast", 4)) {
      Comparison waiting = new Comparison(a, b, "wait_time", false, Progress.NONE);
      new DiffText(waiting, 10, false).write(text);
      new DiffFile(waiting).write(difference, Progress.NONE);
      assertThatThrownBy(() -> new Comparison(a, b, "bytes_sent", false, Progress.NONE))
          .hasMessageContaining("bytes_sent is not in seconds");
    }
    assertThat(text).contains("wait_time, as the sum over all threads: 3.500 s in A, 1.250 s in B");
    try (CubeFile file = CubeFile.open(difference)) {
      assertCells(file, "wait_time_diff", "MPI_Recv", 0, -1.5);
    }
  }

  @Test
  void whatIsDerivedStaysMarked() throws IOException {
    Trace trace = pipeline(0, 0);
    Path difference = directory.resolve("difference.cubex");
    Path sum = directory.resolve("sum.cubex");
    try (CubeFile a = predict(trace, "slow", 1);
        CubeFile b = predict(trace, "fast", 2)) {
      new DiffFile(new Comparison(a, b, false, Progress.NONE)).write(difference, Progress.NONE);
      new FileAggregation(a, Aggregation.SUM, KeptProcesses.ALL)
          .write(sum, false, 1, Progress.NONE);
    }
    try (CubeFile derived = CubeFile.open(difference);
        CubeFile summed = CubeFile.open(sum)) {
      assertThat(Notices.of(derived))
          .containsExactly(difference + " rests on a prediction for slow and fast.");
      assertCells(derived, "time_diff", "produce", -1, 0);
      assertCells(summed, "critical_path", "produce", 2, 0);
    }
    List<String> warnings = new ArrayList<>();
    assertThat(Runs.in(sum, warnings::add).files()).containsExactly(sum);
    assertThat(warnings).containsExactly(sum + " is a prediction for slow.");
  }

  @Test
  void whatWasTakenForSpinningIsNamed() throws IOException {
    Trace trace =
        Script.trace(
            directory,
            1,
            own -> {
              own.work("solve", 1);
              own.call("MPI_Iprobe");
              for (int poll = 0; poll < 400_000; poll++) {
                own.thread.compute(7_500);
                own.call("MPI_Iprobe");
              }
            });
    try (CubeFile file = predict(trace, "big", 1)) {
      assertThat(Notices.of(file).get(0))
          .contains("between rapid polls is left out: 3.000 s on rank 0", "poll less often");
    }
  }

  @Test
  void timeThatIsLeftOutIsWeighedAgainstTheBusiestRank() throws IOException {
    assertThat(reliability(pipeline(0.09, 0.09)).leftOut().warnings()).isEmpty();
    LeftOut notable = reliability(pipeline(0.4, 9)).leftOut();
    notable.requireLittleOnOtherThreads();
    assertThat(notable.warnings()).hasSize(1);
    assertThatThrownBy(reliability(pipeline(0.6, 0)).leftOut()::requireLittleOnOtherThreads)
        .hasMessageContainingAll("0.600 s on rank 1", "--ignore-threads");
    try (CubeFile file = predict(pipeline(0.6, 0), "big", 1)) {
      assertThat(file.attributes()).containsEntry(Predicted.OTHER_THREADS, "0.6");
      assertThat(Notices.of(file).get(0)).contains("other threads is left out: 0.600 s");
    }
  }
}
