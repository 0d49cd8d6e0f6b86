package io.codaprof.internal.unification;

/** The step that a frame belongs to. Codes are part of the wire format. */
public enum Phase {
  /** Frames about the link itself, which may come at any time. */
  CONTROL(0),
  ARRIVAL(1),
  CALL_PATHS(2),
  SYSTEM_TREE(3),
  LABELS(4),
  VALUES(5),
  /** Between arrival and call paths, if only some processes are kept. */
  SELECTION(6),
  /** Right after arrival: the analysis of waiting. */
  WAITING(7);

  final byte code;

  Phase(int code) {
    this.code = (byte) code;
  }
}
