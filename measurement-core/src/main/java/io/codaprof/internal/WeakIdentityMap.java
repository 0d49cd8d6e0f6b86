package io.codaprof.internal;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Values by the identity of objects that may be collected. Thread-safe; reading takes no lock. */
public final class WeakIdentityMap<V> {
  private final Map<Object, V> values = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  private static final class Key extends WeakReference<Object> {
    private final int hash;

    Key(Object object, ReferenceQueue<Object> queue) {
      super(object, queue);
      hash = System.identityHashCode(object);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      Object own = get();
      return other == this || (own != null && other instanceof Key key && key.refersTo(own));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  /** Stands for a key in a lookup. Unlike a reference, it costs the collector nothing. */
  private static final class Probe {
    private final Object object;

    Probe(Object object) {
      this.object = object;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key && key.refersTo(object);
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(object);
    }
  }

  public void put(Object object, V value) {
    forgetCollected();
    values.put(new Key(object, collected), value);
  }

  /** Replaces the value, or null for none, in one step. A result of null removes it. */
  public void update(Object object, Function<@Nullable V, @Nullable V> change) {
    forgetCollected();
    values.compute(new Key(object, collected), (key, value) -> change.apply(value));
  }

  /** The same for an object that has a value. */
  public void updateIfPresent(Object object, Function<V, @Nullable V> change) {
    values.computeIfPresent(new Probe(object), (key, value) -> change.apply(value));
  }

  public @Nullable V get(Object object) {
    return values.get(new Probe(object));
  }

  public @Nullable V remove(Object object) {
    return values.remove(new Probe(object));
  }

  /** How many objects have a value and are not known to be collected. */
  public int size() {
    forgetCollected();
    return values.size();
  }

  private void forgetCollected() {
    for (Reference<?> key = collected.poll(); key != null; key = collected.poll()) {
      values.remove(key);
    }
  }
}
