package io.codaprof.internal.profile;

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

  /** On a block or loop, unless it has none: its expression, as the program gives it. */
  public static final String EXPRESSION = "Coda::model.expression";

  /** On a process, followed by 0, 1 and so on: a definition such as {@code snd(n) = n / b}. */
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
}
