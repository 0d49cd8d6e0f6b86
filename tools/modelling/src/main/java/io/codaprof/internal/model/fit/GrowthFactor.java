package io.codaprof.internal.model.fit;

import java.util.ArrayList;
import java.util.List;

/**
 * The factor {@code x^(twelfths / 12) * log2(x)^logs}.
 *
 * @param cost how much evidence it needs: the rarer in programs, the more
 */
record GrowthFactor(int twelfths, int logs, double cost) {
  /** The search starts from the first {@link #USUAL} of these. */
  static final List<GrowthFactor> ALL = all();

  static final int USUAL = 4;

  private static List<GrowthFactor> all() {
    List<GrowthFactor> all =
        new ArrayList<>(
            List.of(
                new GrowthFactor(12, 0, 1),
                new GrowthFactor(24, 0, 1.5),
                new GrowthFactor(-12, 0, 1.5),
                new GrowthFactor(0, 1, 1.5),
                new GrowthFactor(36, 0, 2),
                new GrowthFactor(0, 2, 4),
                new GrowthFactor(-12, 1, 4)));
    for (int twelfths : new int[] {-36, -24, -18, -8, -6, -4, 48}) {
      all.add(new GrowthFactor(twelfths, 0, twelfths % 6 == 0 ? 3 : 5));
    }
    for (int twelfths = 3; twelfths <= 36; twelfths++) {
      if (twelfths % 12 == 0) {
        all.addAll(List.of(new GrowthFactor(twelfths, 1, 3), new GrowthFactor(twelfths, 2, 5)));
      } else if (twelfths % 6 == 0) {
        all.addAll(List.of(new GrowthFactor(twelfths, 0, 3), new GrowthFactor(twelfths, 1, 5)));
      } else if (twelfths % 3 == 0 || twelfths % 4 == 0) {
        all.add(new GrowthFactor(twelfths, 0, 5));
      }
    }
    return List.copyOf(all);
  }

  double at(double x) {
    return StrictMath.pow(x, twelfths / 12.0)
        * StrictMath.pow(StrictMath.log(x) / StrictMath.log(2), logs);
  }

  /** What it multiplies by, in the model language. */
  List<String> multipliers(String x) {
    List<String> texts = new ArrayList<>();
    if (twelfths > 0) {
      texts.add(power(x, twelfths));
    }
    if (logs > 0) {
      texts.add(power("log2(" + x + ")", 12 * logs));
    }
    return texts;
  }

  List<String> divisors(String x) {
    return twelfths < 0 ? List.of(power(x, -twelfths)) : List.of();
  }

  private static String power(String base, int twelfths) {
    int denominator = 1;
    while (twelfths * denominator % 12 != 0) {
      denominator++;
    }
    int numerator = twelfths * denominator / 12;
    if (denominator > 1) {
      return base + "^(" + numerator + "/" + denominator + ")";
    }
    return numerator == 1 ? base : base + "^" + numerator;
  }
}
