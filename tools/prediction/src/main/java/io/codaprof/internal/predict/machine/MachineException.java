package io.codaprof.internal.predict.machine;

import java.io.IOException;

/** A machine file that cannot be used. The message names the place, the cause and the remedy. */
public final class MachineException extends IOException {
  MachineException(String message) {
    super(message);
  }
}
