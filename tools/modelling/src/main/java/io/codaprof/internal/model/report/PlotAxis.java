package io.codaprof.internal.model.report;

import java.util.ArrayList;
import java.util.List;

/** Places values between two pixels: logarithmically if they are positive and differ tenfold. */
record PlotAxis(double least, double most, double from, double to) {
  private static final int MOST_TICKS = 7;

  boolean isLogarithmic() {
    return least > 0 && most >= 10 * least;
  }

  /** What lies beyond the axis is placed at its end. */
  double place(double value) {
    double inside = Math.max(least, Math.min(most, value));
    double share =
        isLogarithmic()
            ? Math.log(inside / least) / Math.log(most / least)
            : most > least ? (inside - least) / (most - least) : 0.5;
    return from + share * (to - from);
  }

  /** The value at this share of the axis. */
  double at(double share) {
    return isLogarithmic() ? least * Math.pow(most / least, share) : least + share * (most - least);
  }

  /** Round values on the axis. */
  List<Double> ticks() {
    List<Double> ticks = new ArrayList<>();
    if (isLogarithmic()) {
      double decades = Math.log10(most / least);
      int stride = (int) Math.ceil(decades / MOST_TICKS);
      for (int e = (int) Math.floor(Math.log10(least)); e <= Math.log10(most); e += stride) {
        for (int digit : decades < 2.5 ? List.of(1, 2, 5) : List.of(1)) {
          ticks.add(digit * Math.pow(10, e));
        }
      }
    } else if (most > least) {
      double rough = (most - least) / MOST_TICKS;
      double decade = Math.pow(10, Math.floor(Math.log10(rough)));
      double step = decade * (rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
      for (int i = 0; i <= MOST_TICKS; i++) {
        ticks.add((Math.ceil(least / step) + i) * step);
      }
    } else {
      ticks.add(least);
    }
    ticks.removeIf(tick -> tick < least || tick > most);
    return ticks;
  }
}
