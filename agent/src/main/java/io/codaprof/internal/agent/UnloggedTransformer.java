package io.codaprof.internal.agent;

import io.codaprof.internal.meter.BlockClock;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.IllegalClassFormatException;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Keeps the time of instrumenting a class out of the log of the thread that loads it. */
public final class UnloggedTransformer implements ClassFileTransformer {
  private final ClassFileTransformer transformer;

  public UnloggedTransformer(ClassFileTransformer transformer) {
    this.transformer = transformer;
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] code)
      throws IllegalClassFormatException {
    // The clock's own classes come from the boot loader.
    BlockClock clock = loader == null ? null : BlockClock.current();
    if (clock != null) {
      clock.tick();
    }
    try {
      return transformer.transform(module, loader, name, redefined, domain, code);
    } finally {
      if (clock != null) {
        clock.skip();
      }
    }
  }
}
