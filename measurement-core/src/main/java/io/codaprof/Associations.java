package io.codaprof;

import io.codaprof.internal.WeakIdentityMap;
import io.codaprof.internal.record.Unrecorded;
import java.util.Objects;
import java.util.Optional;

/**
 * Remembers the entities of objects that have no field for one. It goes by identity, never calls
 * their {@code equals} or {@code hashCode}, and does not keep them alive. Thread-safe.
 */
public final class Associations {
  private final WeakIdentityMap<Entity> entities = new WeakIdentityMap<>();

  /** An empty table. */
  public Associations() {}

  /** Associates the object with this entity, in place of any other. */
  public void put(Object object, Entity entity) {
    Objects.requireNonNull(object, "only an object can have an entity");
    entities.put(object, Objects.requireNonNull(entity, "use remove() to take an entity away"));
  }

  /** The object's entity, if it has one. */
  public Optional<Entity> get(Object object) {
    return Optional.ofNullable(entities.get(object));
  }

  /** Forgets the object's entity. */
  public void remove(Object object) {
    entities.remove(object);
  }

  /** Enters the object's entity. If it has none, the scope records nothing. */
  public Region.Scope enter(Object object) {
    Entity entity = entities.get(object);
    return entity == null ? Unrecorded.SCOPE : entity.enter();
  }
}
