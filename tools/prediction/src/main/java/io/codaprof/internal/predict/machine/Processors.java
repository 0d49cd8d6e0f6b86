package io.codaprof.internal.predict.machine;

import io.codaprof.internal.filter.Glob;
import io.codaprof.internal.profile.RegionDef;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;

/**
 * How many times faster the cores are than those of the traced run.
 *
 * @param rules what holds in its place for some regions and all that they call
 */
public record Processors(double speed, List<Rule> rules) {
  /** The speed of the regions whose name is or matches a pattern. */
  public static final class Rule {
    private final String pattern;
    private final Glob glob;
    private final double speed;
    private final String place;

    /** The place is the file and line, for warnings. */
    public Rule(String pattern, double speed, String place) {
      this.pattern = pattern;
      this.glob = new Glob(pattern);
      this.speed = speed;
      this.place = place;
    }

    private boolean matches(RegionDef region) {
      return pattern.equals(region.name()) || glob.matches(region.name());
    }
  }

  /** The same speed everywhere. */
  public static Processors of(double speed) {
    return new Processors(speed, List.of());
  }

  /** The speed of the last rule that matches. */
  public OptionalDouble speedIn(RegionDef region) {
    return rules.stream()
        .filter(rule -> rule.matches(region))
        .mapToDouble(rule -> rule.speed)
        .reduce((earlier, later) -> later);
  }

  /** A warning for each rule that matches none of a run's regions. */
  public List<String> warnings(Collection<RegionDef> regions) {
    return rules.stream()
        .filter(rule -> regions.stream().noneMatch(rule::matches))
        .map(
            rule ->
                "%s: '%s' matches no region of the run. Use a name that coda report shows."
                    .formatted(rule.place, rule.pattern))
        .toList();
  }
}
