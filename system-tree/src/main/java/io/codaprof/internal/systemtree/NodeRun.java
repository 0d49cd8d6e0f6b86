package io.codaprof.internal.systemtree;

/**
 * Consecutively numbered sibling nodes whose contents differ only by a constant step.
 *
 * @param name the name of the first node
 * @param step from one node's contents to the next one's; always none in a run of one
 * @param contents the contents of the first node
 */
record NodeRun(NodeName name, int count, Shift step, Contents contents) {
  NodeRun {
    step = count == 1 ? Shift.NONE : step;
  }

  Contents contentsOf(int index) {
    return index == 0 ? contents : contents.shifted(step.times(index));
  }

  NodeName lastName() {
    return name.plus(count - 1L);
  }

  NodeRun slice(int from, int to) {
    return to - from == count
        ? this
        : new NodeRun(name.plus(from), to - from, step, contentsOf(from));
  }

  /** How many of the run's nodes sort before the given name. */
  int countBefore(NodeName other) {
    if (lastName().compareTo(other) < 0) {
      return count;
    }
    int low = 0;
    int high = count - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (name.plus(middle).compareTo(other) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  long elementCount() {
    return Math.multiplyExact(1 + contents.elementCount, count);
  }
}
