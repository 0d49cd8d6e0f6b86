package io.codaprof.internal;

import java.security.AccessController;
import java.security.PrivilegedAction;
import org.jspecify.annotations.Nullable;

/**
 * Does Coda's own work with Coda's own rights. A program's security manager would otherwise judge
 * it by the program's frames further up the stack.
 */
@SuppressWarnings("removal")
public abstract class Privileged<T extends @Nullable Object> implements PrivilegedAction<T> {
  public final T call() {
    return AccessController.doPrivileged(this);
  }
}
