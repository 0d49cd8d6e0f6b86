package io.codaprof.internal.reader;

/** What the reader refuses, all far above real files. docs/file-format.md states them. */
final class Limits {
  static final long INFLATED_BYTES = 64L << 30;
  static final long ANCHOR_BYTES = 4L << 30;
  static final int TOKEN_BYTES = 16 << 20;
  static final int PADDING_BYTES = 16 << 20;
  static final int MEMBERS = 100_000;
  static final int XML_DEPTH = 100_000;
  static final int METRIC_AND_SYSTEM_DEPTH = 200;

  /** Keeps the bytes of a row of tuples within one array. */
  static final int LOCATIONS = 50_000_000;

  private Limits() {}
}
