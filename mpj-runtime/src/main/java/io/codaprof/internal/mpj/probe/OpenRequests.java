package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.snapshot.MpiOperation;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The non-blocking operations that a rank has begun and not completed. Thread-safe, without locks.
 */
final class OpenRequests {
  private static final int MOST = 64;

  private final AtomicReferenceArray<@Nullable Transfer> slots = new AtomicReferenceArray<>(MOST);
  private final AtomicLong unlisted = new AtomicLong();

  void add(Transfer transfer) {
    for (int slot = 0; slot < MOST; slot++) {
      if (slots.getPlain(slot) == null && slots.compareAndSet(slot, null, transfer)) {
        transfer.slot = slot;
        return;
      }
    }
    unlisted.incrementAndGet();
  }

  void remove(Transfer transfer) {
    if (transfer.slot < 0) {
      unlisted.decrementAndGet();
    } else {
      slots.setRelease(transfer.slot, null);
    }
  }

  /** Adds the operations to the list, and says whether those are all. */
  boolean list(List<MpiOperation> operations) {
    for (int slot = 0; slot < MOST; slot++) {
      Transfer transfer = slots.get(slot);
      MpiOperation operation = transfer == null ? null : transfer.operation();
      if (operation != null) {
        operations.add(operation);
      }
    }
    return unlisted.get() == 0;
  }
}
