package io.codaprof.internal.traces.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.testing.Otf2Check;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceEvent.Operation;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import io.codaprof.internal.trace.walk.TraceWalk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Otf2ExportTest {
  @TempDir Path directory;

  private Otf2Check export(Trace trace) throws IOException {
    Path out = Files.createDirectory(directory.resolve("out"));
    Otf2Export.write(TraceWalk.of(trace), out, Progress.NONE);
    return new Otf2Check(out);
  }

  @Test
  void peersAndRootsArePlacesInTheirCommunicator() throws IOException {
    Trace trace =
        SyntheticThread.trace(
            directory,
            3,
            t -> {
              t.enter("main").compute(100).barrier(200).on(t.rank() == 1 ? 0 : 4, membersOf(t));
              if (t.rank() == 0) {
                t.send(2, 7, 10, 300).await(500, t.isend(2, -5, 1L << 33));
              } else if (t.rank() == 2) {
                t.await(400, t.irecvAny(0, 7, 10)).receive(0, -5, 1L << 33, 500);
              }
              if (t.rank() != 1) {
                t.collective(Operation.BROADCAST, 0, 8, 600);
              }
              t.idleUntil(1000).leave();
            });
    Otf2Check archive = export(trace);

    assertThat(archive.lines("message"))
        .containsExactlyInAnyOrder(
            "0|2|7|10|MpiSend MpiIrecv|[2, 0]",
            "0|2|4294967291|8589934592|MpiIsend MpiRecv|[2, 0]");
    assertThat(archive.lines("collective"))
        .map(line -> line.replaceAll("(\\|\\d+){2}$", ""))
        .containsExactlyInAnyOrder("BARRIER|[0, 1, 2]|none", "BCAST|[2, 0]|2");
    assertThat(archive.lines("unmatched")).isEmpty();
    assertThat(archive.lines("description")).containsExactly("");
    assertThat(archive.lines("region"))
        .contains("PROGRAM|ARTIFICIAL|MEASUREMENT_SYSTEM", "MPI_Send|POINT2POINT|MPI");
    assertThat(archive.lines("path"))
        .contains("1|main|PROGRAM > main|1|1000", "2|main|PROGRAM > main > MPI_Barrier|1|100");
  }

  private static int[] membersOf(SyntheticThread thread) {
    return thread.rank() == 1 ? new int[0] : new int[] {2, 0};
  }

  @Test
  void eventsAndDefinitionsSpanChunksAndNamesStayText() throws IOException {
    String huge = "€".repeat(900_000);
    Trace trace =
        SyntheticThread.trace(
            directory,
            1,
            t -> {
              for (int i = 0; i < 25_000; i++) {
                t.work("step", 3).compute(1);
              }
              t.work("say \"\0\"\n😀", 1).work(huge + 1, 1).work(huge + 2, 1).flushed(5).compute(5);
              List<Parameter> both =
                  List.of(new Parameter("n", "-1", true), new Parameter("side", "l", false));
              int entity = t.log().path(t.path(), RegionDef.entity("cell", "", -1), both);
              t.writer().enter(entity, t.now(), 0);
              t.writer().leave(t.now(), 0);
              for (int i = 0; i < 300; i++) {
                t.thread(String.valueOf(i)).work("task", 2).end();
              }
            });
    Otf2Check archive = export(trace);

    assertThat(Files.size(directory.resolve("out/traces/0.evt"))).isGreaterThan(512 << 10);
    assertThat(Files.size(directory.resolve("out/traces.def"))).isGreaterThan(4 << 20);
    assertThat(archive.lines("thread")).hasSize(301);
    assertThat(archive.lines("flush")).hasSize(1);
    assertThat(archive.lines("parameter"))
        .containsExactly("PROGRAM > cell|n|-1", "PROGRAM > cell|side|l");
    assertThat(archive.lines("path"))
        .contains(
            "0|main|PROGRAM > step|25000|75000",
            "0|main|PROGRAM > say \"\uFFFD\"\n😀|1|1",
            "0|main|PROGRAM > " + huge + "2|1|1",
            "0|thread 299|task|1|2");
  }

  @Test
  void aKilledJobIsBalancedAndSaysThatItIsPartial() throws IOException {
    Trace trace =
        SyntheticThread.trace(
            directory,
            3,
            t -> {
              t.enter("main").barrier(10).enter("solve");
              t.isend((t.rank() + 1) % 3, 0, 8);
              t.compute(50).crash();
            });
    Files.delete(Trace.fileOf(trace.folder(), 2));
    Otf2Check archive = export(trace);

    assertThat(archive.lines("description")).singleElement().asString().contains("partial");
    assertThat(archive.lines("thread")).hasSize(3).anyMatch(line -> line.startsWith("2|no log"));
    assertThat(archive.lines("path")).anyMatch(line -> line.contains("main > solve|1|"));
    assertThat(archive.lines("unmatched")).contains("0|1|0|1");
  }
}
