package io.codaprof.internal.traces.timeline;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Exclusive time and visits by call path. Slot 0 is for gaps, as in a track's entries. */
final class PathTimes implements TrackSweep.Sink {
  private final long[] nanos;
  private final long[] visits;
  private final BitSet used = new BitSet();

  PathTimes(int paths) {
    nanos = new long[paths + 1];
    visits = new long[paths + 1];
  }

  @Override
  public void add(int bin, int path, long time, long entered) {
    used.set(path + 1);
    nanos[path + 1] += time;
    visits[path + 1] += entered;
  }

  /** Adds up entries to one for each path, and is empty again afterwards. */
  byte[] merge(byte[] entries) {
    NumberBuffer in = new NumberBuffer(entries);
    while (in.hasNext()) {
      add(0, (int) in.next() - 1, in.next(), in.next());
    }
    NumberBuffer out = new NumberBuffer();
    for (int slot = used.nextSetBit(0); slot >= 0; slot = used.nextSetBit(slot + 1)) {
      out.add(slot).add(nanos[slot]).add(visits[slot]);
      nanos[slot] = 0;
      visits[slot] = 0;
    }
    used.clear();
    return out.take();
  }

  List<IntervalProfile.PathTime> list() {
    List<IntervalProfile.PathTime> list = new ArrayList<>();
    for (int slot = used.nextSetBit(1); slot >= 0; slot = used.nextSetBit(slot + 1)) {
      list.add(new IntervalProfile.PathTime(slot - 1, nanos[slot], visits[slot]));
    }
    return list;
  }
}
