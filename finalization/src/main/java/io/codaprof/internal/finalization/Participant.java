package io.codaprof.internal.finalization;

import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.unification.Neighbours;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/**
 * What finalization needs from one rank. All calls come on the thread that finalizes, and each must
 * return within {@link FinalizationRole#timeout}, since the rank gives no sign of life meanwhile.
 */
public interface Participant {
  /** Called once, when all ranks have arrived; never if arrival fails. */
  ProcessProfile freeze();

  /** Adds to the frozen profile what the ranks can only find out together. */
  default ProcessProfile analyse(ProcessProfile frozen, Neighbours links) throws IOException {
    return frozen;
  }

  /** Called on the root only: the file to write. Its directory exists, and it does not. */
  Path target() throws IOException;

  /** Called on the root when the target is complete, before any rank returns. It may move it. */
  default Path publish(Path written) throws IOException {
    return written;
  }

  /**
   * Called about once a second until all ranks have arrived.
   *
   * @param absent this rank's neighbours in the tree that have not
   */
  default void stillWaiting(Duration soFar, int[] absent) {}
}
