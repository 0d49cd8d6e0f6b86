package io.codaprof.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.events.Counter;
import io.codaprof.events.Library;
import io.codaprof.internal.cli.launcher.EventListing;
import io.codaprof.internal.cli.launcher.LaunchException;
import io.codaprof.internal.cli.launcher.Program;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvailTest {
  static final class Busy {
    static final Counter STEALS =
        Library.named("Sched")
            .event("steals")
            .description("Stolen\n\u001b[2Jtâsks")
            .instant()
            .writable()
            .counter();

    static {
      System.out.println("noise");
      Runnable forever = new Semaphore(0)::acquireUninterruptibly;
      new Thread(forever).start();
      Runtime.getRuntime().addShutdownHook(new Thread(forever));
    }
  }

  static final class Throws {
    static final int VALUE = Integer.parseInt("x");
  }

  static final class Exits {
    static {
      System.exit(0);
    }
  }

  static final class Halts {
    static {
      Runtime.getRuntime().halt(0);
    }
  }

  static final class Hangs {
    static {
      new Semaphore(0).acquireUninterruptibly();
    }
  }

  private static String listing(String nested, int seconds) throws Exception {
    return EventListing.of(
        Program.parseClassPath(System.getProperty("java.class.path")),
        AvailTest.class.getName() + "$" + nested,
        Duration.ofSeconds(seconds));
  }

  @Test
  void withoutAClassItListsTheEventsOfTheJvm() {
    StringWriter out = new StringWriter();
    assertThat(Main.commandLine().setOut(new PrintWriter(out)).execute("avail")).isZero();
    assertThat(out.toString())
        .containsPattern("jvm:::cpu_time +double, delta, sec\n    CPU time")
        .contains("jvm:::allocated_bytes", "jvm:::gc_time", "jvm:::gc_count");
  }

  @Test
  void threadsHooksAndOutputOfTheClassDoNoHarm() throws Exception {
    assertThat(listing("Busy", 120))
        .containsPattern("sde:::Sched::steals +long, instant, writable, occ\n")
        .contains("    Stolen [2Jtâsks\n", "jvm:::gc_count")
        .doesNotContain("noise");
  }

  @ParameterizedTest
  @CsvSource({
    "Absent, 120, is not on the class path",
    "Throws, 120, threw java.lang.NumberFormatException",
    "Exits,  120, ended the JVM",
    "Halts,  120, gave no answer",
    "Hangs,  1,   was not initialized after 1 s"
  })
  void aClassThatFailsGetsOneLine(String nested, int seconds, String text) {
    assertThatThrownBy(() -> listing(nested, seconds))
        .isInstanceOf(LaunchException.class)
        .hasMessageContainingAll(nested, text)
        .hasMessageNotContaining("\n");
  }
}
