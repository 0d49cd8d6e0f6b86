package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.snapshot.MpiOperation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The non-blocking operations that a rank has begun and not completed. Thread-safe. It locks, since
 * the JDK's atomic arrays are slow until they are compiled.
 */
final class OpenRequests {
  private static final int MOST = 64;

  private final @Nullable Transfer[] slots = new Transfer[MOST];
  private long unlisted;

  synchronized void add(Transfer transfer) {
    for (int slot = 0; slot < MOST; slot++) {
      if (slots[slot] == null) {
        slots[slot] = transfer;
        transfer.slot = slot;
        return;
      }
    }
    unlisted++;
  }

  synchronized void remove(Transfer transfer) {
    if (transfer.slot < 0) {
      unlisted--;
    } else {
      slots[transfer.slot] = null;
    }
  }

  /** Adds the operations to the list, and says whether those are all. */
  boolean list(List<MpiOperation> operations) {
    @Nullable Transfer[] open;
    boolean all;
    synchronized (this) {
      open = slots.clone();
      all = unlisted == 0;
    }
    for (Transfer transfer : open) {
      MpiOperation operation = transfer == null ? null : transfer.operation();
      if (operation != null) {
        operations.add(operation);
      }
    }
    return all;
  }
}
