package io.codaprof.internal.mpj;

import io.codaprof.internal.settings.Settings;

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
    return System.getProperty(Settings.LAUNCHER_PROPERTY) != null;
  }

  /** Whether this looks like the thread on which Java or a starter runs {@code main}. */
  static boolean runsMain(Thread thread) {
    String name = thread.getName();
    return name.equals("main")
        || (!name.isEmpty() && name.length() < 6 && Character.isDigit(name.charAt(0)))
        || thread.getClass().getName().startsWith("runtime.daemon.");
  }

  /** The program and its arguments. */
  public static String commandLine() {
    String given = System.getProperty(Settings.COMMAND_PROPERTY);
    return given != null ? given : withoutStarter(javaCommand());
  }

  /** Takes the words of MPJ's starters out, where the command has the expected shape. */
  static String withoutStarter(String command) {
    if (command.startsWith(WRAPPER)) {
      return afterWords(command, 0, 7);
    }
    int loader = command.indexOf(" useLocalLoader ");
    if (loader < 0 || !(command.startsWith(MULTICORE) || command.startsWith(HYBRID))) {
      return command;
    }
    String program = afterWords(command, loader + 1, 2);
    if (command.startsWith(MULTICORE)) {
      return program;
    }
    // Five words for the device stand between the main class and its arguments.
    return program.substring(0, program.indexOf(' ') + 1).concat(afterWords(program, 0, 6)).strip();
  }

  private static String afterWords(String text, int from, int words) {
    int at = from;
    for (int i = 0; i < words; i++) {
      at = text.indexOf(' ', at) + 1;
      if (at == 0) {
        return "";
      }
    }
    return text.substring(at);
  }

  private static String javaCommand() {
    return System.getProperty("sun.java.command", "");
  }
}
