package io.codaprof.internal.mpj;

import java.lang.reflect.Field;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the fields of an MPI library. Older releases of MPJ hide some that 0.44 shows. */
public final class LibraryFields {
  private LibraryFields() {}

  public static @Nullable Object read(Object owner, String name)
      throws ReflectiveOperationException {
    return find(owner.getClass(), name).get(owner);
  }

  /** Reads a field that must hold something. */
  public static Object require(Object owner, String name) throws ReflectiveOperationException {
    return Objects.requireNonNull(read(owner, name), name);
  }

  static @Nullable Object readStatic(Class<?> type, String name)
      throws ReflectiveOperationException {
    return find(type, name).get(null);
  }

  private static Field find(Class<?> type, String name) throws NoSuchFieldException {
    try {
      return type.getField(name);
    } catch (NoSuchFieldException notPublic) {
      for (Class<?> each = type; each != null; each = each.getSuperclass()) {
        for (Field field : each.getDeclaredFields()) {
          if (field.getName().equals(name) && field.trySetAccessible()) {
            return field;
          }
        }
      }
      throw notPublic;
    }
  }
}
