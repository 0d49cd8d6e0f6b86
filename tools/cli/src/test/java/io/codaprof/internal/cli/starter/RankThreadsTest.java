package io.codaprof.internal.cli.starter;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Phaser;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class RankThreadsTest {
  /** Sets MPJ's fields in MPJ's order, and stops where the real one passes too quickly to see. */
  private static final String STEPPING_MPI =
      """
      package mpi;

      public class MPI {
        public static final java.util.concurrent.Phaser STEPS = new java.util.concurrent.Phaser(2);
        public static Object COMM_NULL;
        static boolean initialized;

        public static boolean Initialized() { return initialized; }

        static void Init() { COMM_NULL = ""; pause(); initialized = true; }

        static void pause() { STEPS.arriveAndAwaitAdvance(); STEPS.arriveAndAwaitAdvance(); }

        public static void main(String[] args) {
          pause(); Init(); pause(); initialized = false; pause();
        }
      }
      """;

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void theEndOfInitIsNotTakenForFinalize(@TempDir Path classes) throws Exception {
    String source = Files.writeString(classes.resolve("MPI.java"), STEPPING_MPI).toString();
    String[] arguments = {"-proc:none", "-d", classes.toString(), source};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();

    try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, null)) {
      Phaser steps = (Phaser) loader.loadClass("mpi.MPI").getField("STEPS").get(null);
      RankThreads rank =
          new RankThreads(0, new ThreadGroup("rank"), "main", loader, "mpi.MPI", new String[0]);
      rank.start();
      RankThreads.Phase[] seen = new RankThreads.Phase[4];
      for (int step = 0; step < seen.length; step++) {
        steps.arriveAndAwaitAdvance();
        seen[step] = rank.phase();
        steps.arriveAndAwaitAdvance();
      }

      assertThat(seen)
          .containsExactly(
              RankThreads.Phase.BEFORE_INIT,
              RankThreads.Phase.BEFORE_INIT,
              RankThreads.Phase.INITIALIZED,
              RankThreads.Phase.FINALIZED);
    }
  }
}
