package io.codaprof.internal.record;

/**
 * The exits of one thread that are not simply from its current node: from folded calls, past
 * regions that are still open, from regions that are not, and on another thread.
 */
final class MisplacedExits {
  private final Recorder recorder;
  private final FoldedCalls folded;
  private final Misuse misuse;

  MisplacedExits(Recorder recorder, FoldedCalls folded, Misuse misuse) {
    this.recorder = recorder;
    this.folded = folded;
    this.misuse = misuse;
  }

  /** Closes the innermost visit to the region. Owner only. */
  void exit(int region) {
    if (recorder.currentNode().folded && folded.exit(region)) {
      return;
    }
    for (Node node = recorder.currentNode(); node.id != NodeTable.ROOT; node = node.caller()) {
      if (node.region == region) {
        unwindTo(node);
        return;
      }
    }
    misuse.notOpen(region);
  }

  /** Closes a scope. Any thread may try. */
  void exit(Node node) {
    if (!recorder.owner.isCurrent()) {
      misuse.wrongThread(Math.max(node.region, RegionTable.COLLAPSE), recorder.owner);
    } else if (node == folded.innerScope) {
      folded.exitInner();
    } else if (recorder.isOpen(node)) {
      unwindTo(node);
    } else {
      misuse.notOpen(node.region);
    }
  }

  private void unwindTo(Node target) {
    if (recorder.currentNode().folded) {
      int abandoned = folded.outermost();
      folded.keep(0);
      if (target.folded) {
        return;
      }
      misuse.leftOpen(abandoned, target.region);
    }
    while (recorder.currentId() != target.id) {
      Node inner = recorder.currentNode();
      recorder.leave(inner);
      misuse.leftOpen(inner.region, target.region);
    }
    recorder.leave(target);
  }
}
