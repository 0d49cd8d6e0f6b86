package io.codaprof.internal.settings;

/** One or more settings have values that Coda cannot use. */
public final class SettingsException extends Exception {
  private final String problems;

  public SettingsException(String problems) {
    super(problems);
    this.problems = problems;
  }

  /** One line for each bad value, naming the valid ones. */
  public String problems() {
    return problems;
  }
}
