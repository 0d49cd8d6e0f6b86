package io.codaprof.internal.predict.machine;

import io.codaprof.internal.profile.RegionDef;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * How many times faster the cores are than those of the traced run.
 *
 * @param byRegion what holds in its place for a region and all that it calls
 */
public record Processors(double speed, Function<RegionDef, OptionalDouble> byRegion) {
  /** The same speed everywhere. */
  public static Processors of(double speed) {
    return new Processors(speed, region -> OptionalDouble.empty());
  }
}
