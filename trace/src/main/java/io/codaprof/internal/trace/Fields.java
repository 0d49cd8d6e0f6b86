package io.codaprof.internal.trace;

/** The fields of {@code Block} in trace.proto. */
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

  private Fields() {}
}
