package io.codaprof.internal;

import java.util.function.Consumer;

/**
 * Calls {@code System.load}, which binds a library to its caller's class loader. Each {@link
 * BundledLibrary} defines a copy of this class, so it may use nothing but the JDK.
 */
public final class NativeBinder implements Consumer<String> {
  public NativeBinder() {}

  @Override
  public void accept(String file) {
    System.load(file);
  }
}
