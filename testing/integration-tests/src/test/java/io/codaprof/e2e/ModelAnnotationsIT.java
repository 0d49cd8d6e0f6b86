package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From annotations in a program to the text of its model. */
class ModelAnnotationsIT extends EndToEnd {
  private String model() {
    return succeed(sandbox.coda("model", "generate", "out")).out();
  }

  @Test
  void theAgentMeasuresAnnotatedMethodsWhateverTheFilters() {
    sandbox.withClass(
        "Main",
        """
        import io.codaprof.model.*;
        import mpi.MPI;
        @Def("snd(n) = latency + n / bandwidth")
        @Def("latency = 2")
        public class Main {
          interface Sender<T> { @Model T send(long tag, int bytes); }

          static class Wire implements Sender<String> {
            @Model(name = "halo", value = "snd(${bytes:max}) - ${bytes:min}")
            public String send(long tag, @Capture("bytes") int bytes) { return ""; }
          }

          @Def("bandwidth = 4")
          static class Late {
            static void note(@Capture("d") double d, @Capture("f") float f, @Capture("l") long l) {
              while (l-- > 0) d++;
            }
          }

          static final Sender<String> WIRE = new Wire();

          @Model static void tiny() {}

          @Loop static void steps(@Capture("trips") int count, int rank) {
            for (int i = 0; i < count; i++) {
              tiny();
              WIRE.send(0, 100 * rank - 8);
            }
          }

          @Model("2 * @{steps} + ${d} + ${f} + ${l}")
          static void solve(int rank, @Capture("text") String text) {
            Late.note(0.5, 1.5f, 3);
            steps(20_000, rank);
          }

          public static void main(String[] args) {
            MPI.Init(args);
            int rank = MPI.COMM_WORLD.Rank();
            WIRE.send(0, rank);
            solve(rank, "");
            MPI.Finalize();
          }
        }
        """);

    String output =
        succeed(sandbox.runWithAgent("multicore", 3, "Main").env("CODA_EXCLUDE", "Main$*")).all();

    assertThat(output)
        .containsOnlyOnce("@Capture(\"text\") in Main.solve is ignored")
        .containsOnlyOnce("on Main$Sender.send is ignored")
        .doesNotContain("hrottled");
    assertThat(model())
        .contains(
            "\nsnd(n) = latency + n / bandwidth\n",
            "\nlatency = 2\n",
            "\nbandwidth = 4\n",
            "\nsolve() = 2 * steps() + d + f + l\n",
            "\nd = 0.5 ",
            "\nf = 1.5 ",
            "\nl = 3 ",
            "\nsteps_trips = 20000\n",
            " halo_in_steps() + tiny())\n",
            "\nhalo_in_program() = snd(",
            " = 0  # min of bytes in halo\n",
            " = 2  # max of bytes in halo\n",
            " = -8  # min of bytes in solve > steps > halo\n",
            " = 192  # max of bytes in solve > steps > halo\n");
    assertThat(succeed(sandbox.coda("report", "out", "--view", "tree")).out())
        .contains("Main.tiny")
        .doesNotContain("VALUE");
    assertThat(
            succeed(sandbox.coda("report", "out", "--view", "tree", "--metric", "captured_sum"))
                .out())
        .contains("VALUE bytes");
  }

  @ParameterizedTest
  @CsvSource({"none,all", "sum,all", "set,all", "key,all", "callpath,all", "cluster,2"})
  void callsNeedNoAgentAndCoverAllThreadsAndRanks(String strategy, String kept) {
    sandbox.withClass(
        "Main",
        """
        import io.codaprof.Coda;
        import io.codaprof.model.*;
        import mpi.MPI;
        public class Main {
          static final LoopBlock CG = Models.loop("cg");
          static final Block SEND = Models.block("send", "${n} + ${n:min} + ${n:max} + @{send}");
          static final Value N = Models.value("n");

          static void solve(int n) {
            try (var loop = CG.enter()) {
              for (int i = 0; i < 6; i++) {
                CG.iteration();
                try (var scope = SEND.enter()) {
                  N.capture(n);
                  N.capture(Double.NaN);
                }
              }
            }
          }

          public static void main(String[] args) throws Exception {
            MPI.Init(args);
            int rank = MPI.COMM_WORLD.Rank();
            Models.define("of_rank_" + rank + " = 1");
            if (rank == 0) Models.block("cg", "7");
            // Enough threads that some are folded before the end. Rank 0 captures nothing.
            for (int i = 1; rank > 0 && i <= 150; i++) {
              int n = 1000 * rank + i;
              Thread worker = new Thread(() -> solve(n));
              worker.start();
              worker.join();
            }
            Coda.finish();
            MPI.Finalize();
          }
        }
        """);
    var run = sandbox.run("multicore", 5, "Main").env("CODA_AGGREGATION", strategy);

    assertThat(succeed(run.env("CODA_KEEP_PROCESSES", kept)).all())
        .contains("the value 'n' was captured as NaN")
        .containsOnlyOnce("the model's name 'cg' has two meanings");
    assertThat(model())
        .contains(
            "\nsend() = n + n_min + n_max + send_measured()\n",
            "\nn = 2575.5 ",
            "\nn_min = 1001 ",
            "\nn_max = 4150 ",
            "\ncg_trips = 6\n",
            " send())\n",
            "\nof_rank_0 = 1\nof_rank_1 = 1\nof_rank_2 = 1\nof_rank_3 = 1\nof_rank_4 = 1\n");
  }

  @Test
  void ranksThatDisagreeOnAnExpressionGetAWarning() {
    sandbox.withMain(
        """
        MPI.Init(args);
        try (var scope = io.codaprof.model.Models.block("work", "" + MPI.COMM_WORLD.Rank()).enter()) {
          io.codaprof.model.Models.value("n").capture(1);
        }
        Coda.finish();
        MPI.Finalize();
        """);
    succeed(sandbox.run("multicore", 2, "Main"));

    assertThat(succeed(sandbox.coda("model", "generate", "out", "--metric", "visits")).all())
        .contains("give work the expressions '0' and '1'", "\nwork() = 0\n");
  }

  @Test
  void aRecoveredProfileHasTheAnnotations() {
    sandbox.withMain(
        """
        MPI.Init(args);
        io.codaprof.model.Models.define("k = 3");
        try (var scope = io.codaprof.model.Models.block("work", "k * ${n:max}").enter()) {
          io.codaprof.model.Models.value("n").capture(-5 - MPI.COMM_WORLD.Rank());
        }
        MPI.Finalize();
        """);
    sandbox.run("multicore", 2, "Main").run();

    succeed(sandbox.coda("recover", "out"));

    assertThat(model()).contains("\nk = 3\n", "\nwork() = k * n_max\n", "\nn_max = -5 ");
  }
}
