package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.profile.MessageTable;
import io.codaprof.internal.profile.MessageTable.Count;
import io.codaprof.internal.profile.SizeKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The messages that a file's processes counted, read one process at a time. */
public final class Traffic {
  /** The receiver of the messages beyond the cap. */
  public static final int UNLISTED = -1;

  /** What a process sent to one rank of the world. */
  public record Pair(LocationGroup from, int to, Count count) {}

  /** Messages of one direction and size. Those beyond the cap have no call path. */
  public record Bar(Optional<CallPath> path, SizeKey key, Count count) {}

  private final Map<String, CallPath> byFingerprint = new HashMap<>();

  public Traffic(CubeFile file) {
    long[] fingerprints = new long[file.callPaths().size()];
    for (CallPath path : Trees.preOrder(file.roots())) {
      long hash = SizeKey.ROOT;
      if (path.parent().isPresent()) {
        CodeRegion region = path.region();
        long caller = fingerprints[path.parent().get().id()];
        hash = SizeKey.ofCallee(caller, region.paradigm(), region.mangledName());
        for (Map.Entry<String, String> each : path.parameters().entrySet()) {
          hash += SizeKey.ofParameter(each.getKey(), each.getValue());
        }
      }
      fingerprints[path.id()] = hash;
      byFingerprint.putIfAbsent(Long.toHexString(hash), path);
    }
  }

  public static boolean isIn(CubeFile file) {
    return file.groups().stream().anyMatch(Traffic::isIn);
  }

  public static boolean isIn(LocationGroup process) {
    return process.attributes().containsKey(MessageTable.PEERS);
  }

  public static List<Pair> pairs(LocationGroup process) {
    List<Pair> pairs = new ArrayList<>();
    entries(process, MessageTable.PEERS)
        .forEach(
            (key, count) -> {
              int to = key.matches("[0-9]{1,9}") ? Integer.parseInt(key) : UNLISTED;
              pairs.add(new Pair(process, to, count));
            });
    return pairs;
  }

  public List<Bar> bars(LocationGroup process) {
    List<Bar> bars = new ArrayList<>();
    entries(process, MessageTable.SIZES)
        .forEach((text, count) -> SizeKey.parse(text).ifPresent(key -> bars.add(bar(key, count))));
    return bars;
  }

  private Bar bar(SizeKey key, Count count) {
    return new Bar(Optional.ofNullable(byFingerprint.get(key.path())), key, count);
  }

  private static Map<String, Count> entries(LocationGroup process, String attribute) {
    return MessageTable.parse(process.attributes().getOrDefault(attribute, "")).entries();
  }
}
