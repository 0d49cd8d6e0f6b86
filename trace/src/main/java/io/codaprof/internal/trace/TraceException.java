package io.codaprof.internal.trace;

import java.io.IOException;

/** Logs cannot be read or replayed. The message is whole sentences for the user. */
public class TraceException extends IOException {
  public TraceException(String message) {
    super(message);
  }
}
