package io.codaprof.internal.cli;

import io.codaprof.internal.analysis.Progress;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;

/** The standard streams, and what they can show. */
final class Terminal {
  /** Closing it removes the bar. */
  interface ProgressBar extends Progress, AutoCloseable {
    @Override
    default void close() {}
  }

  private Terminal() {}

  /** Standard output. Flush it; unlike {@code System.out}, it reports a full disk. */
  static Writer out() {
    return new BufferedWriter(
        new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8));
  }

  /** Whether standard output may hold colours. */
  static boolean colour() {
    return false;
  }

  static ProgressBar progress(String activity) {
    return (done, total) -> {};
  }
}
