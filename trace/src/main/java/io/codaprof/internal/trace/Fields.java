package io.codaprof.internal.trace;

/** The fields of {@code Block} in trace.proto, and of {@code Definitions} in timed.proto. */
final class Fields {
  static final int HEADER = 1;
  static final int REGION = 2;
  static final int CALL_PATH = 3;
  static final int GROUP = 4;
  static final int WORK = 5;
  static final int CALL = 6;
  static final int SEND = 7;
  static final int RECEIVE = 8;
  static final int COMPLETION = 9;
  static final int PROBE = 10;
  static final int COLLECTIVE = 11;
  static final int END = 12;
  static final int REFUSAL = 13;
  static final int THREAD = 14;
  static final int THREAD_END = 15;
  static final int CLOCK = 16;
  static final int PAUSE_CAUSE = 17;
  static final int FLUSH = 18;
  static final int LOG_END = 19;

  private Fields() {}
}
