package io.codaprof.internal.record;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.MessageTable;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.SizeKey;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Adds up the {@link MessageCounts} of a rank's threads. Not thread-safe. */
final class MessageTally {
  private final CallPaths paths;
  private final MessageTable peers = new MessageTable();
  private final MessageTable sizes = new MessageTable();
  private final Map<Integer, Long> fingerprints = new HashMap<>();

  MessageTally(CallPaths paths) {
    this.paths = paths;
    fingerprints.put(CallPaths.ROOT, SizeKey.ROOT);
  }

  MessageTally copy() {
    MessageTally copy = new MessageTally(paths);
    copy.peers.addAll(peers);
    copy.sizes.addAll(sizes);
    return copy;
  }

  /** The counts must have been copied before the tree was read, so that it has their nodes. */
  void add(long[] counts, int[] pathOfNode) {
    for (int at = 0; at < counts.length; at += MessageCounts.WORDS) {
      long key = counts[at];
      if (key == 0) {
        continue;
      }
      int subject = MessageCounts.subject(key);
      MessageTable.Count count = new MessageTable.Count(counts[at + 1], counts[at + 2]);
      if (MessageCounts.isPeer(key)) {
        peers.add(subject < 0 ? MessageTable.REST : Integer.toString(subject), count);
      } else {
        String path = Long.toHexString(fingerprint(pathOfNode[subject]));
        sizes.add(
            SizeKey.text(path, MessageCounts.direction(key), MessageCounts.sizeClass(key)), count);
      }
    }
  }

  void addTo(Map<String, String> attributes) {
    attributes.put(MessageTable.PEERS, peers.text(MessageTable.MOST_STORED));
    attributes.put(MessageTable.SIZES, sizes.text(MessageTable.MOST_STORED));
  }

  private long fingerprint(int path) {
    Deque<Integer> unknown = new ArrayDeque<>();
    int above = path;
    for (; !fingerprints.containsKey(above); above = paths.parent(above)) {
      unknown.push(above);
    }
    long hash = fingerprints.getOrDefault(above, SizeKey.ROOT);
    for (int each : unknown) {
      RegionDef region = paths.region(each);
      hash = SizeKey.ofCallee(hash, region.paradigm(), region.name().concat(region.descriptor()));
      for (Parameter parameter : paths.parameters(each)) {
        hash += SizeKey.ofParameter(parameter.key(), parameter.value());
      }
      fingerprints.put(each, hash);
    }
    return hash;
  }
}
