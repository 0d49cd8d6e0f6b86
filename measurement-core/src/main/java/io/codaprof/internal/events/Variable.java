package io.codaprof.internal.events;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.invoke.VarHandle.AccessMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A numeric field or array element behind a {@link VarHandle}. */
public final class Variable {
  private final Class<?> type;
  private final MethodHandle getter;
  private final @Nullable MethodHandle setter;

  public Variable(String event, VarHandle handle, Object[] coordinates, boolean writable) {
    type = handle.varType();
    if (!List.of(long.class, int.class, double.class, float.class).contains(type)) {
      throw new IllegalArgumentException(
          event + " is a " + type.getName() + ". Export a long, int, double or float.");
    }
    if (writable && !handle.isAccessModeSupported(AccessMode.SET_VOLATILE)) {
      throw new IllegalArgumentException(event + " is final, so it cannot be writable.");
    }
    String misfit = event + " needs valid coordinates of the types " + handle.coordinateTypes();
    if (coordinates.length != handle.coordinateTypes().size()) {
      throw new IllegalArgumentException(misfit);
    }
    try {
      getter =
          bind(handle, AccessMode.GET_VOLATILE, coordinates)
              .asType(MethodType.methodType(isIntegral() ? long.class : double.class))
              .asType(MethodType.methodType(Number.class));
      setter = writable ? bind(handle, AccessMode.SET_VOLATILE, coordinates) : null;
      Number unused = (Number) getter.invokeExact();
    } catch (Throwable e) {
      throw new IllegalArgumentException(misfit, e);
    }
  }

  private static MethodHandle bind(VarHandle handle, AccessMode mode, Object[] coordinates) {
    return MethodHandles.insertArguments(handle.toMethodHandle(mode), 0, coordinates);
  }

  public boolean isIntegral() {
    return type == long.class || type == int.class;
  }

  public Number get() {
    try {
      return (Number) getter.invokeExact();
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  public void set(Number value) {
    if (setter == null) {
      throw new IllegalStateException("the variable is read-only");
    }
    try {
      if (type == long.class) {
        setter.invokeExact(value.longValue());
      } else if (type == int.class) {
        setter.invokeExact(Math.toIntExact(value.longValue()));
      } else if (type == double.class) {
        setter.invokeExact(value.doubleValue());
      } else {
        setter.invokeExact(value.floatValue());
      }
    } catch (Throwable e) {
      throw new IllegalArgumentException(value + " does not fit a variable of type " + type, e);
    }
  }
}
