package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.testing.Otf2Check;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One traced run with threads, sub-communicators, non-blocking calls and wildcards. */
class TraceExportIT {
  private static final String PROGRAM =
      """
      MPI.Init(args);
      mpi.Intracomm world = MPI.COMM_WORLD;
      int rank = world.Rank();
      mpi.Intracomm half = world.Split(rank % 2, -rank);
      Region solve = Coda.region("solve");
      Runnable work = () -> {
        try (Region.Scope scope = solve.enter()) {
          java.util.concurrent.locks.LockSupport.parkNanos(5_000_000);
        }
      };
      var pool = java.util.concurrent.Executors.newFixedThreadPool(2);
      int[] in = new int[8];
      int[] out = new int[8];
      for (int step = 0; step < 3; step++) {
        var task = pool.submit(work);
        work.run();
        task.get();
        mpi.Request.Waitall(new mpi.Request[] {
          world.Irecv(in, 0, 8, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG),
          world.Isend(out, 0, 5, MPI.INT, (rank + 1) % 4, step)});
        if (half.Rank() == 0) {
          half.Send(out, 0, 2, MPI.INT, 1, 9);
        } else {
          half.Recv(in, 0, 8, MPI.INT, MPI.ANY_SOURCE, 9);
        }
        half.Bcast(in, 0, 3, MPI.INT, 1);
        world.Allreduce(out, 0, in, 0, 1, MPI.INT, MPI.SUM);
      }
      pool.shutdown();
      pool.awaitTermination(1, java.util.concurrent.TimeUnit.MINUTES);
      MPI.Finalize();
      """;

  @TempDir static Path directory;
  private static Sandbox sandbox;

  @BeforeAll
  static void run() {
    sandbox = new Sandbox(directory).withMain(PROGRAM);
    succeed(
        sandbox
            .runWithAgent("multicore", 4, "Main")
            .env("CODA_TRACE", "on")
            .env("CODA_SAMPLING", "off")
            .env("CODA_NODE_NAME", "node%r"));
  }

  /** The sums for each rank and region. */
  private static Map<String, Double> inProfile(String metric) {
    Map<String, Double> sums = new TreeMap<>();
    for (CubeCheck.Cell cell : CubeCheck.dump(sandbox.file("out/profile.cubex"), metric)) {
      add(sums, cell.rank(), cell.path(), cell.value());
    }
    return sums;
  }

  private static void add(Map<String, Double> sums, Object rank, String path, double value) {
    String region = path.replaceFirst(".* > ", "");
    if (value != 0 && !region.matches("PROGRAM|THREADS|CODA")) {
      sums.merge(rank + " " + region, value, Double::sum);
    }
  }

  private static double total(String metric) {
    return inProfile(metric).values().stream().mapToDouble(each -> each).sum();
  }

  private static double total(List<List<String>> rows, int column) {
    return rows.stream().mapToDouble(row -> Double.parseDouble(row.get(column))).sum();
  }

  @Test
  void theArchiveHasEveryMessageAndTheSumsOfTheProfile() {
    assertThat(succeed(sandbox.coda("export", "out", "--format", "otf2", "-o", "otf2")).err())
        .hasLineCount(1)
        .contains("otf2/traces.otf2");
    Otf2Check archive = new Otf2Check(sandbox.file("otf2"));

    assertThat(archive.lines("unmatched")).isEmpty();
    assertThat(archive.lines("communicator")).hasSize(3).startsWith("MPI_COMM_WORLD|[0, 1, 2, 3]");
    assertThat(archive.lines("message"))
        .hasSize(3 * 6)
        .contains("3|0|2|20|MpiIsend MpiIrecv|[0, 1, 2, 3]", "3|1|9|8|MpiSend MpiRecv|[3, 1]");
    assertThat(archive.lines("collective"))
        .map(line -> line.replaceAll("(\\|\\d+){2}$", ""))
        .containsOnly(
            "CREATE_HANDLE|[0, 1, 2, 3]|none",
            "BCAST|[2, 0]|0",
            "BCAST|[3, 1]|1",
            "ALLREDUCE|[0, 1, 2, 3]|none")
        .hasSize(1 + 3 * 3);
    assertThat(archive.rows("thread"))
        .hasSize(4 * 3)
        .contains(List.of("1", "main", "node1"))
        .allMatch(row -> row.get(2).equals("node" + row.get(0)));

    double messages = total(archive.rows("message"), 3);
    assertThat(messages + total(archive.rows("collective"), 3)).isEqualTo(total("bytes_sent"));
    assertThat(messages + total(archive.rows("collective"), 4)).isEqualTo(total("bytes_received"));
    Map<String, Double> visits = new TreeMap<>();
    Map<String, Double> seconds = new TreeMap<>();
    for (List<String> row : archive.rows("path")) {
      add(visits, row.get(0), row.get(2), Double.parseDouble(row.get(3)));
      double time = Double.parseDouble(row.get(4)) / 1e9;
      add(seconds, row.get(0), row.get(2), time);
      if (row.get(2).endsWith(" > CODA")) { // The profile leaves out Coda's own work.
        for (String caller : row.get(2).split(" > ", -1)) {
          add(seconds, row.get(0), caller, -time);
        }
      }
    }
    assertThat(visits).containsEntry("0 solve", 6.0).isEqualTo(inProfile("visits"));
    Map<String, Double> expected = inProfile("time");
    expected.keySet().removeIf(name -> !name.matches("\\d (solve|MPI_(Waitall|Recv|Allreduce))"));
    assertThat(expected)
        .hasSize(14)
        .allSatisfy((name, time) -> assertThat(seconds.get(name)).isCloseTo(time, within(1e-4)));
  }

  @Test
  void theJsonHasTheFlowsBetweenTheChosenRanks() {
    String json =
        succeed(sandbox.coda("export", "out", "--format", "chrome", "--rank", "3,1")).out();
    assertThat(json).contains("MPI Rank 1", "MPI Rank 3").doesNotContain("MPI Rank 0");
    assertThat(json.lines().filter(line -> line.contains("\"ph\":\"f\""))).hasSize(3);
  }

  @Test
  void aForeignLogGetsOneLineAndNoArchive() throws IOException {
    sandbox.write("foreign/0.codalog", "This is no log of Coda's, whatever its name says.");
    Command.Result result = sandbox.coda("export", "foreign", "--format", "otf2", "-o", "no").run();
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).hasLineCount(1).contains("0.codalog").doesNotContain("bug in Coda");
    try (Stream<Path> files = Files.list(directory)) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .noneMatch(name -> name.equals("no") || name.startsWith(".coda-"));
    }
  }
}
