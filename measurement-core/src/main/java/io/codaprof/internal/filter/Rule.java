package io.codaprof.internal.filter;

import io.codaprof.internal.filter.Verdict.Kind;
import java.util.Locale;

/** One pattern, and what it says about the names that it matches. */
final class Rule {
  final Glob glob;
  final boolean mangled;
  final Verdict verdict;

  /** Where the user wrote it, and what. */
  final String origin;

  volatile boolean hasMatched;

  Rule(String pattern, boolean mangled, Kind kind, String origin) {
    this.glob = new Glob(pattern);
    this.mangled = mangled;
    this.origin = origin;
    this.verdict =
        kind != Kind.EXCLUDED && glob.isBareStar()
            ? new Verdict(Kind.DEFAULT, "let through by " + origin)
            : new Verdict(kind, kind.name().toLowerCase(Locale.ROOT) + " by " + origin);
  }

  boolean asksForSomething() {
    return verdict.kind().compareTo(Kind.DEFAULT) > 0;
  }

  /** Notes the match. Most find it noted, and skip the write that all threads would share. */
  Verdict matched() {
    if (!hasMatched) {
      hasMatched = true;
    }
    return verdict;
  }
}
