package io.codaprof.internal;

import java.lang.reflect.Field;

/**
 * What Coda calls of {@code sun.misc.Unsafe}, to which the build of coda.jar renames this type.
 * Naming that class itself draws a warning from javac that cannot be suppressed.
 */
abstract class JdkUnsafe {
  abstract long objectFieldOffset(Field field);

  abstract long getLong(Object object, long offset);
}
