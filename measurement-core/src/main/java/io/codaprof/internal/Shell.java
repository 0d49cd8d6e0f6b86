package io.codaprof.internal;

/** Text for commands that users paste into a shell. */
public final class Shell {
  private Shell() {}

  /** The text as one word, quoted where it has to be. */
  public static String word(String text) {
    return text.matches("[\\w./=,:%+@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
