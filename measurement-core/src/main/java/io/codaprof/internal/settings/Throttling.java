package io.codaprof.internal.settings;

/** The value of {@code CODA_THROTTLE}: what becomes of a method that proves hot and tiny. */
public enum Throttling {
  /** It loses its probes. */
  ON,
  /** It stays timed. */
  OFF,
  /** It keeps its visits and call paths, and reads no clock. */
  COUNT
}
