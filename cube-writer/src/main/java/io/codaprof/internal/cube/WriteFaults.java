package io.codaprof.internal.cube;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Lets a test fail any one write, which no real disk does on request. */
public final class WriteFaults {
  /** Throws what the disk is to throw. */
  public interface Injector {
    void before(Path file) throws IOException;
  }

  private static volatile @Nullable Injector injector;

  private WriteFaults() {}

  /** For tests only. It holds for all threads, until it is set to null. */
  public static void inject(@Nullable Injector faults) {
    injector = faults;
  }

  /** Precedes each step that creates, writes, forces or names this file or one beside it. */
  public static void before(Path file) throws IOException {
    Injector faults = injector;
    if (faults != null) {
      faults.before(file);
    }
  }
}
