package io.codaprof.internal.model.generate;

import java.util.Set;

/**
 * How all runs of a series are folded, so that they can be compared.
 *
 * @param annotated whether only annotated regions become blocks, and not every call path
 * @param leftOut the regions whose own values do not count
 * @param merged the regions that count as part of their callers
 * @param steady whether start-up and JIT warm-up become blocks of their own
 * @param uncompiled the methods whose time in the interpreter is no warm-up
 */
record FoldingRules(
    boolean annotated,
    Set<String> leftOut,
    Set<String> merged,
    boolean steady,
    Set<String> uncompiled) {
  static FoldingRules plain(boolean annotated) {
    return new FoldingRules(annotated, Set.of(), Set.of(), false, Set.of());
  }
}
