package io.codaprof.internal.filter;

/** A filter file cannot be read or is faulty. */
public final class FilterException extends Exception {
  private final String problem;

  FilterException(String problem) {
    super(problem);
    this.problem = problem;
  }

  /** The file, the line if there is one, and the remedy. */
  public String problem() {
    return problem;
  }
}
