package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.trace.walk.TracedCommunicator;
import io.codaprof.internal.trace.walk.TracedThread;
import org.jspecify.annotations.Nullable;

/** The MPI call that a thread is in, and the latest of the partners that it has needed so far. */
final class CallPartners {
  static final int NONE = -1;

  /** The depth of its region, or {@link #NONE} outside a call. */
  int depth = NONE;

  @Nullable TracedThread partner;
  int partnerPath;
  long partnerBegan;
  WaitKind kind = WaitKind.LATE_SENDER;

  /** When the latest send that it needs began. */
  long sendBegan;

  /** The communicator whose members it joins, if it is such a collective. */
  @Nullable TracedCommunicator joins;

  void begin(int regionDepth) {
    depth = regionDepth;
    partner = null;
    joins = null;
    partnerBegan = Long.MIN_VALUE;
    sendBegan = Long.MIN_VALUE;
  }

  void needs(WaitKind how, TracedThread thread, int path, long began) {
    if (how == WaitKind.LATE_SENDER) {
      sendBegan = Math.max(sendBegan, began);
    }
    if (began > partnerBegan || (began == partnerBegan && how == WaitKind.LATE_SENDER)) {
      kind = how;
      partner = thread;
      partnerPath = path;
      partnerBegan = began;
    }
  }
}
