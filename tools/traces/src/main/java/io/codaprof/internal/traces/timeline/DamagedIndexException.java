package io.codaprof.internal.traces.timeline;

import java.io.IOException;

/** The index cannot be used. Building it anew helps. */
public final class DamagedIndexException extends IOException {
  DamagedIndexException() {
    super("The timeline's index is damaged, and is built anew.");
  }
}
