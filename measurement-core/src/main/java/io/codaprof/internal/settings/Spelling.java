package io.codaprof.internal.settings;

import java.util.Locale;

/** Guesses which setting a misspelt name means. */
final class Spelling {
  private Spelling() {}

  /** The setting closest to a name without its prefix. */
  static Setting<?> nearest(String name) {
    String typed = name.toLowerCase(Locale.ROOT);
    Setting<?> best = Setting.ALL.get(0);
    double bestScore = Double.MAX_VALUE;
    for (Setting<?> setting : Setting.ALL) {
      String known = setting.name();
      double score = distance(typed, known) / (double) Math.max(typed.length(), known.length());
      if (known.contains(typed) || typed.contains(known)) {
        score /= 4;
      }
      if (score < bestScore) {
        best = setting;
        bestScore = score;
      }
    }
    return best;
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
