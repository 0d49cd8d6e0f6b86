package io.codaprof.internal.settings;

import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;

/** Guesses what a misspelt name means. */
public final class Spelling {
  private Spelling() {}

  /** The setting closest to a name without its prefix. */
  static Setting<?> nearest(String name) {
    String typed = name.toLowerCase(Locale.ROOT);
    // Every job's start comes here with correct names, and distances are slow in the interpreter.
    for (Setting<?> setting : Setting.ALL) {
      if (setting.name().equals(typed)) {
        return setting;
      }
    }
    return Collections.min(
        Setting.ALL, Comparator.comparingDouble(setting -> unlikeness(typed, setting.name())));
  }

  /** Whether a name is that of a setting, but for a slip of the hand. */
  static boolean resemblesSetting(String name) {
    String typed = name.toLowerCase(Locale.ROOT);
    for (Setting<?> setting : Setting.ALL) {
      if (distance(typed, setting.name()) <= Math.min(2, typed.length() / 4)) {
        return true;
      }
    }
    return false;
  }

  /** From 0 for equal names to 1 for names that share nothing. */
  public static double unlikeness(String typed, String known) {
    double score = distance(typed, known) / (double) Math.max(typed.length(), known.length());
    return known.contains(typed) || typed.contains(known) ? score / 4 : score;
  }

  /** Levenshtein's edit distance. */
  private static int distance(String a, String b) {
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 0; i < a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
