package io.codaprof.analysis;

import java.io.IOException;

/** A file is missing, damaged or not fit for what was asked. The message is one line for users. */
public final class CubeFileException extends IOException {
  /** A failure that the message explains. */
  public CubeFileException(String message) {
    super(message);
  }

  /** A failure that another one caused. */
  public CubeFileException(String message, Throwable cause) {
    super(message, cause);
  }
}
