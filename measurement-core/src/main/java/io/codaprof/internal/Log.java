package io.codaprof.internal;

/** Coda's own output: stderr, every line prefixed. */
public final class Log {
  private Log() {}

  /** Prints the text in one write, so that the lines of several ranks do not mix. */
  public static void info(String text) {
    System.err.print("[coda] " + text.stripTrailing().replace("\n", "\n[coda] ") + "\n");
    System.err.flush();
  }

  public static void warn(String text) {
    info("warning: " + text);
  }

  public static void error(String text) {
    info("error: " + text);
  }
}
