package io.codaprof.internal.premain;

import java.lang.instrument.Instrumentation;

/** The agent's entry. It is Java 8 bytecode, so that an older JVM can decline and run on. */
public final class Premain {
  private static final int JAVA_17_CLASS_VERSION = 61;

  private Premain() {}

  public static void premain(String arguments, Instrumentation instrumentation) throws Exception {
    if (Double.parseDouble(System.getProperty("java.class.version")) < JAVA_17_CLASS_VERSION) {
      System.err.println(
          "[coda] warning: Coda needs Java 17 or later, so this run on Java "
              + System.getProperty("java.version")
              + " is not profiled.");
      return;
    }
    Class.forName("io.codaprof.internal.premain.Agent")
        .getMethod("start", String.class, Instrumentation.class)
        .invoke(null, arguments == null ? "" : arguments, instrumentation);
  }
}
