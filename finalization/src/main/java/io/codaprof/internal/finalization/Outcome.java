package io.codaprof.internal.finalization;

import java.util.Optional;

/**
 * How a finalization ended. Success means that the file is complete and in place.
 *
 * @param failure a message that names the rank, the cause and the remedy; empty on success
 * @param summary present on the root after a success
 */
public record Outcome(Optional<String> failure, Optional<Summary> summary) {
  public boolean succeeded() {
    return failure.isEmpty();
  }
}
