package io.codaprof.internal.model.fit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fits formulas to measurements, and remembers them. docs/models.md has the method. */
public final class Fitting {
  private final Map<List<Point>, Fit> fits = new HashMap<>();

  /** There is a point, and all have the same parameters and finite values. */
  public Fit fit(List<Point> points) {
    return fits.computeIfAbsent(
        List.copyOf(points), key -> new Fit(new Rivals(MeanMeasurements.of(key))));
  }
}
