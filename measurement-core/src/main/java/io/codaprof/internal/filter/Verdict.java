package io.codaprof.internal.filter;

/**
 * What the user's rules say about a class, a method or a region.
 *
 * @param reason such as {@code excluded by line 4 of x.filter (EXCLUDE org.*)}
 */
public record Verdict(Kind kind, String reason) {
  /** How much the user wants it measured, in ascending order. */
  public enum Kind {
    EXCLUDED,
    /** No rule speaks, or only a bare {@code *} that includes. */
    DEFAULT,
    /** A rule includes it, which overrides the agent's list of well-known libraries. */
    INCLUDED,
    /** A rule asks for it even if it is trivial. */
    NAMED
  }

  static final Verdict NO_RULE = new Verdict(Kind.DEFAULT, "no rule applies");

  public boolean isExcluded() {
    return kind == Kind.EXCLUDED;
  }

  /** An exclusion wins, and else the stronger wish. */
  Verdict and(Verdict other) {
    return !isExcluded() && (other.isExcluded() || other.kind.compareTo(kind) > 0) ? other : this;
  }
}
