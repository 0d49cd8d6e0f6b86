package io.codaprof.internal.analysis;

/** Hears how far long work has come. */
public interface Progress {
  Progress NONE = (done, total) -> {};

  void at(long done, long total);
}
