package io.codaprof.internal.mpj;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.codaprof.internal.settings.LauncherProperties;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How this JVM was started. */
public final class Launch {
  private static final String WRAPPER = "runtime.daemon.Wrapper ";
  private static final String HYBRID = "runtime.daemon.HybridStarter ";
  private static final String MULTICORE = "runtime.starter.MulticoreStarter ";

  private Launch() {}

  /** Whether MPJ's daemon started the JVM. Its launcher waits for ever if that ends before Init. */
  static boolean byDaemon() {
    String command = javaCommand();
    return !byCoda() && (command.startsWith(WRAPPER) || command.startsWith(HYBRID));
  }

  /** Whether {@code coda run} started the JVM, checked the directory and named the run. */
  static boolean byCoda() {
    return LauncherProperties.startedThisJvm();
  }

  /** Whether this looks like the thread on which Java or a starter runs {@code main}. */
  static boolean runsMain(Thread thread) {
    String name = thread.getName();
    return name.equals("main")
        || (!name.isEmpty() && name.length() < 6 && Character.isDigit(name.charAt(0)))
        || thread.getClass().getName().startsWith("runtime.daemon.");
  }

  /** The main class or the jar. */
  public static String program() {
    return programWords().get(0);
  }

  /** The program, with its arguments only if the user has asked for them. */
  static String commandLine(Settings settings) {
    return settings.get(Setting.STORE_ARGUMENTS)
        ? String.join(" ", programWords()).strip()
        : program();
  }

  private static List<String> programWords() {
    if (byCoda()) {
      Map<String, String> given = LauncherProperties.values();
      return List.of(
          given.getOrDefault(LauncherProperties.PROGRAM, ""),
          given.getOrDefault(LauncherProperties.ARGUMENTS, ""));
    }
    return withoutStarter(words(javaCommand(), processWords()));
  }

  /** Takes the words of MPJ's starters out, where the command has the expected shape. */
  static List<String> withoutStarter(List<String> words) {
    String starter = words.get(0).concat(" ");
    int main = words.indexOf("useLocalLoader") + 2;
    if (starter.equals(WRAPPER) && words.size() > 7) {
      return words.subList(7, words.size());
    } else if (starter.equals(MULTICORE) && main > 1 && words.size() > main) {
      return words.subList(main, words.size());
    } else if (starter.equals(HYBRID) && main > 1 && words.size() > main + 5) {
      List<String> program = new ArrayList<>(words.subList(main, words.size()));
      program.subList(1, 6).clear(); // These are for the device.
      return program;
    } else if (words.size() > 3 && words.get(3).equals(Mpj.NATIVE)) {
      List<String> program = new ArrayList<>(words);
      program.subList(1, 4).clear();
      return program;
    }
    return words;
  }

  /** Java joins the words by blanks. The process's last words tell which blanks lie within one. */
  static List<String> words(String command, List<String> ofProcess) {
    int first = ofProcess.size();
    int length = -1;
    while (first > 0 && length < command.length()) {
      length += ofProcess.get(--first).length() + 1;
    }
    List<String> last = ofProcess.subList(first, ofProcess.size());
    return !last.isEmpty() && String.join(" ", last).equals(command)
        ? last
        : List.of(command.split(" ", -1));
  }

  private static List<String> processWords() {
    try (InputStream in = new FileInputStream("/proc/self/cmdline")) {
      List<String> words = List.of(new String(in.readAllBytes(), UTF_8).split("\0", -1));
      return words.subList(0, words.size() - 1);
    } catch (IOException | SecurityException notShown) {
      return List.of();
    }
  }

  private static String javaCommand() {
    return System.getProperty("sun.java.command", "");
  }
}
