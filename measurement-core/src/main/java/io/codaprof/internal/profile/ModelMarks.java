package io.codaprof.internal.profile;

import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** How a profile holds the annotations for a model. They are part of the stored format. */
public final class ModelMarks {
  /** On a region: {@link #BLOCK}, {@link #LOOP} or {@link #VALUE}. */
  public static final String KIND = "Coda::model";

  public static final String BLOCK = "block";
  public static final String LOOP = "loop";

  /** Each visit to such a region is one capture of a program's value. */
  public static final String VALUE = "value";

  /** On such a region: its name in the model. */
  public static final String NAME = "Coda::model.name";

  /** On a block or loop: its expression as the program gives it, or empty. */
  public static final String EXPRESSION = "Coda::model.expression";

  /** On such a region, followed by a checksum: the expression again. Ranks that differ add up. */
  public static final String VARIANT_PREFIX = "Coda::model.variant.";

  /** Keeps a block that is no method apart from a plain region of its name. */
  public static final String DESCRIPTOR = "model";

  /**
   * On the root's region, followed by a checksum of the text: a definition such as {@code snd(n) =
   * n / b}. Unifying the regions leaves one copy of each, however many ranks made it.
   */
  public static final String DEFINITION_PREFIX = "Coda::model.def.";

  /** The value that, captured in a loop, adds up to the number of its iterations. */
  public static final String TRIPS = "trips";

  /** The metrics that hold what was captured. Only call paths of values have any. */
  public static final MetricDef SUM =
      new MetricDef(
          "captured_sum",
          "Captured sum",
          "",
          "The sum of a program's value",
          MetricDef.Kind.DOUBLE_SUM);

  public static final MetricDef MIN =
      new MetricDef(
          "captured_min",
          "Captured minimum",
          "",
          "The least of a program's value",
          MetricDef.Kind.DOUBLE_MIN);

  public static final MetricDef MAX =
      new MetricDef(
          "captured_max",
          "Captured maximum",
          "",
          "The most of a program's value",
          MetricDef.Kind.DOUBLE_MAX);

  private ModelMarks() {}

  /** The region as a block, loop or value. The expression may be empty. */
  public static RegionDef marked(RegionDef region, String kind, String name, String expression) {
    return region.with(KIND, kind).with(NAME, name).with(EXPRESSION, expression.strip());
  }

  /** The leaf without time that is visited once for each capture of the value. */
  public static RegionDef valueRegion(String name) {
    return RegionDef.of(
            RegionDef.PARADIGM_MEASUREMENT, "VALUE ".concat(name), RegionDef.ROLE_ARTIFICIAL)
        .with(KIND, VALUE)
        .with(NAME, name);
  }

  /** The key under which a text stays apart from others with this prefix. */
  public static String keyOf(String prefix, String text) {
    CRC32 checksum = new CRC32();
    checksum.update(text.getBytes(StandardCharsets.UTF_8));
    return prefix.concat(Long.toHexString(checksum.getValue()));
  }

  /** Whether the metric holds captures, or a strategy's statistics of them. */
  public static boolean isCapture(String metric) {
    return metric.startsWith(SUM.name()) || metric.equals(MIN.name()) || metric.equals(MAX.name());
  }
}
