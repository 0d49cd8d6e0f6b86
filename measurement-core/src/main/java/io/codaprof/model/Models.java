package io.codaprof.model;

import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Caller;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.rank.Ranks;
import io.codaprof.internal.record.Recorders;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Defines the blocks, loops, values and definitions of a performance model, on the calling rank.
 * Each call costs microseconds, so keep its result in a {@code static final} field.
 *
 * <pre>{@code
 * private static final Block HALO = Models.block("halo", "2 * snd(${bytes})");
 * private static final Value BYTES = Models.value("bytes");
 *
 * Models.define("snd(n) = latency + n / bandwidth");
 * try (var scope = HALO.enter()) {
 *   BYTES.capture(8 * row.length);
 *   exchange(row);
 * }
 * }</pre>
 *
 * <p>In an expression, {@code ${x}}, {@code ${x:min}} and {@code ${x:max}} stand for a captured
 * value, and <code>&#64;{x}</code> for the model of the block x. Expressions are checked when the
 * model is generated.
 */
public final class Models {
  private Models() {}

  /** The block of this name, whose model is what was measured in it. */
  public static Block block(String name) {
    return block(name, "");
  }

  /** The block of this name, with an expression for one execution of it. */
  public static Block block(String name, String expression) {
    Caller caller = Caller.find();
    Measurement measurement = Ranks.of(caller.mpj()).measurement();
    return new Block(
        name,
        recordersOf(measurement),
        mark(measurement, caller, ModelMarks.BLOCK, name, expression));
  }

  /** The loop of this name, whose trip count comes from {@link LoopBlock#iteration}. */
  public static LoopBlock loop(String name) {
    return loop(name, "");
  }

  /** The loop of this name, with an expression for its trip count. */
  public static LoopBlock loop(String name, String trips) {
    Caller caller = Caller.find();
    Measurement measurement = Ranks.of(caller.mpj()).measurement();
    return new LoopBlock(
        name,
        recordersOf(measurement),
        mark(measurement, caller, ModelMarks.LOOP, name, trips),
        value(ModelMarks.TRIPS));
  }

  /** The value that expressions call {@code ${name}}. */
  public static Value value(String name) {
    Objects.requireNonNull(name, "a value needs a name");
    Measurement measurement = Ranks.of(Caller.find().mpj()).measurement();
    return new Value(name, recordersOf(measurement), measurement.annotations().value(name));
  }

  /** Adds a variable or function to the model, such as {@code snd(n) = latency + n / bandwidth}. */
  public static void define(String definition) {
    Objects.requireNonNull(definition, "a definition needs a text, such as \"latency = 2e-6\"");
    Ranks.of(Caller.find().mpj()).measurement().annotations().define(definition);
  }

  private static @Nullable Recorders recordersOf(Measurement measurement) {
    return Ranks.isEnabled() ? measurement.recorders() : null;
  }

  private static int mark(
      Measurement measurement, Caller caller, String kind, String name, String expression) {
    Objects.requireNonNull(name, "a block or loop needs a name");
    Objects.requireNonNull(expression, "the expression is null; leave it out instead");
    RegionDef region =
        new RegionDef(
            RegionDef.PARADIGM_USER,
            name,
            ModelMarks.DESCRIPTOR,
            RegionDef.ROLE_FUNCTION,
            caller.file(),
            caller.line(),
            -1,
            Map.of());
    return measurement.annotations().block(ModelMarks.marked(region, kind, name, expression));
  }
}
