package io.codaprof.internal.cli.launcher;

/** A job cannot start. The message names the cause and the remedy. */
public final class LaunchException extends RuntimeException {
  public LaunchException(String message) {
    super(message);
  }

  public LaunchException(String message, Throwable cause) {
    super(message, cause);
  }
}
