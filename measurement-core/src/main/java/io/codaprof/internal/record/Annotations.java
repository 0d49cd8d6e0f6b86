package io.codaprof.internal.record;

import io.codaprof.internal.Warnings;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts what one rank says about its model into its region table. Thread-safe. */
public final class Annotations {
  private final RegionTable regions;
  private final Warnings warnings;
  private final Map<String, RegionDef> blocks = new HashMap<>();
  private final Map<String, String> definitions = new HashMap<>();

  /** Whether any thread has captured a value. Set before that value's node exists. */
  volatile boolean anyCaptured;

  Annotations(RegionTable regions, Warnings warnings) {
    this.regions = regions;
    this.warnings = warnings;
  }

  /** The id of a region from {@link ModelMarks#marked}. The first meaning of a name stays. */
  public synchronized int block(RegionDef region) {
    String name = mark(region, ModelMarks.NAME);
    RegionDef first = blocks.getOrDefault(name, region);

    String kind = mark(first, ModelMarks.KIND);
    String expression = mark(first, ModelMarks.EXPRESSION);
    if (!kind.equals(mark(region, ModelMarks.KIND))
        || !expression.equals(mark(region, ModelMarks.EXPRESSION))) {
      warnOfTwoMeanings(name, meaningOf(first), meaningOf(region));
    }
    String variant = ModelMarks.keyOf(ModelMarks.VARIANT_PREFIX, expression);
    int id =
        regions.defineIfRoom(
            ModelMarks.marked(region, kind, name, expression).with(variant, expression));
    if (!RegionTable.isStandIn(id)) {
      blocks.put(name, first);
    }
    return id;
  }

  /** The id under which this value is captured. */
  public int value(String name) {
    return regions.defineIfRoom(ModelMarks.valueRegion(name));
  }

  /** The first definition of a name stays. */
  public synchronized void define(String definition) {
    String text = definition.strip();
    String name = text.split("[(=]", 2)[0].strip();
    String first = definitions.putIfAbsent(name, text);
    if (first == null) {
      regions.mark(RegionTable.ROOT, ModelMarks.keyOf(ModelMarks.DEFINITION_PREFIX, text), text);
    } else if (!first.equals(text)) {
      warnOfTwoMeanings(name, "'" + first + "'", "'" + text + "'");
    }
  }

  void warnOfNonFinite(int region, double number) {
    RegionDef value = regions.get(region);
    if (warnings.isFirst(value.key())) {
      warnings.print(
          "the value '"
              + mark(value, ModelMarks.NAME)
              + "' was captured as "
              + number
              + ", which is left out. Capture only finite numbers.");
    }
  }

  private void warnOfTwoMeanings(String name, String first, String second) {
    if (warnings.isFirst(List.of(ModelMarks.NAME, name))) {
      warnings.print(
          "the model's name '"
              + name
              + "' has two meanings, "
              + first
              + " and "
              + second
              + ", and keeps the first. Give each its own name.");
    }
  }

  private static String meaningOf(RegionDef region) {
    String expression = mark(region, ModelMarks.EXPRESSION);
    return "a "
        + mark(region, ModelMarks.KIND)
        + (expression.isEmpty() ? " without an expression" : " with '" + expression + "'");
  }

  private static String mark(RegionDef region, String key) {
    return region.attributes().getOrDefault(key, "");
  }
}
