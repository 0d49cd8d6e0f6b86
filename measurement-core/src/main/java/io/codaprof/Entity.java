package io.codaprof;

import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.record.Unrecorded;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Something that the program works on, in its author's terms: a name with attributes. What happens
 * inside its scope is charged to it. Entities with equal names and attributes are the same one, on
 * every rank.
 *
 * <pre>{@code
 * private static final Entity FACE = Coda.entity("face");
 *
 * particle.origin = FACE.with("side", "north");
 * ...
 * try (var scope = particle.origin.enter()) {
 *   process(particle);
 * }
 * }</pre>
 *
 * <p>Immutable; any number of threads may be inside it at once.
 */
public final class Entity {
  private final RegionDef kind;
  private final List<Parameter> attributes;
  private final Measurement measurement;

  /** Null if the entity is filtered out or Coda is off. */
  private final @Nullable Recorders recorders;

  /** 0 until it is first entered. Threads that race store the same. */
  private int id;

  Entity(
      RegionDef kind,
      List<Parameter> attributes,
      Measurement measurement,
      @Nullable Recorders recorders) {
    this.kind = kind;
    this.attributes = attributes;
    this.measurement = measurement;
    this.recorders = recorders;
  }

  /** An entity like this one, in which the attribute has this value. */
  public Entity with(String attribute, String value) {
    Objects.requireNonNull(value, "an attribute needs a value");
    return with(attribute, value, false);
  }

  /** An entity like this one, in which the attribute has this value. */
  public Entity with(String attribute, long value) {
    return with(attribute, Long.toString(value), true);
  }

  private Entity with(String attribute, String value, boolean numeric) {
    Objects.requireNonNull(attribute, "an attribute needs a name");
    List<Parameter> all = new ArrayList<>(attributes.size() + 1);
    for (Parameter each : attributes) {
      if (!each.key().equals(attribute)) {
        all.add(each);
      }
    }
    all.add(new Parameter(attribute, value, numeric));
    Collections.sort(all);
    return new Entity(kind, all, measurement, recorders);
  }

  /** Enters the entity's scope. From the second time on, it costs what entering a region does. */
  public Region.Scope enter() {
    if (recorders == null) {
      return Unrecorded.SCOPE;
    }
    int known = id;
    if (known == 0) {
      known = measurement.entities().idOf(kind, attributes);
      id = known;
    }
    return recorders.current().enter(known);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Entity entity
        && kind.name().equals(entity.kind.name())
        && attributes.equals(entity.attributes);
  }

  @Override
  public int hashCode() {
    return 31 * kind.name().hashCode() + attributes.hashCode();
  }

  /** Such as {@code face [side=north]}. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", " [", "]").setEmptyValue("");
    attributes.forEach(each -> text.add(each.key() + "=" + each.value()));
    return kind.name() + text;
  }
}
