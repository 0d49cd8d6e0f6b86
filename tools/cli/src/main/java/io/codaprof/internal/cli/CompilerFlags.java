package io.codaprof.internal.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The JVM's flags that keep its optimizing compiler, C2, away from code of Coda that runs once for
 * each call path or sample. That takes C2 longer than it saves, on cores that the program needs.
 * The quick compiler still compiles it, and all other code is compiled as ever.
 */
final class CompilerFlags {
  private static final String PACKAGE = "io.codaprof.internal.";
  private static final String COMMAND = "-XX:CompileCommand=";

  /** It would otherwise be compiled into each caller on the hot path. */
  private static final String NEW_CALL_PATH = "record.Recorder::enterNew";

  private static final List<String> SELDOM_RUN =
      List.of(
          NEW_CALL_PATH,
          "record.Recorder::add",
          "record.NodeTable::append",
          "record.TreeReading::*",
          "record.ThreadFreezer::*",
          "profile.Column::*",
          "aggregation.*::*",
          "unification.*::*",
          "sampling.*::*",
          "shaded.jfr.*::*",
          "Ticker*::*");

  /** With these, a method that C2 gives up stays in the interpreter, or ends the JVM. */
  private static final List<String> NEED_C2 =
      List.of(
          "-XX:-TieredCompilation",
          "-XX:CompilationMode=high-only",
          "-XX:+AbortVMOnCompilationFailure");

  private CompilerFlags() {}

  /** What follows these flags, which may be nothing. */
  static List<String> after(List<String> jvmFlags) {
    if (!Collections.disjoint(jvmFlags, NEED_C2)) {
      return List.of();
    }
    List<String> flags = new ArrayList<>();
    flags.add(COMMAND + "quiet");
    flags.add(COMMAND + "dontinline," + PACKAGE + NEW_CALL_PATH);
    for (String methods : SELDOM_RUN) {
      // C2 gives up at its first node. No command excludes a method from one compiler only.
      flags.add(COMMAND + "MaxNodeLimit," + PACKAGE + methods + ",1");
    }
    return flags;
  }
}
