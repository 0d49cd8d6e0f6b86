package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.CallPathCodec;
import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.SortedRegions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The regions, call paths and groups of one log, which both formats store alike. */
final class LogDefinitions {
  final CallPaths paths = new CallPaths();
  final List<CommunicatorGroup> groups = new ArrayList<>();
  private final Header header;
  private final Map<RegionDef, RegionDef> sharedRegions;
  private int regions;

  LogDefinitions(Header header, Map<RegionDef, RegionDef> sharedRegions) {
    this.header = header;
    this.sharedRegions = sharedRegions;
  }

  /** Adds the message of this field, and returns true, if it is one of them. */
  boolean add(int field, ProtoReader in) throws IOException {
    switch (field) {
      case Fields.REGION -> {
        RegionDef shared = sharedRegions.computeIfAbsent(SortedRegions.decode(in), key -> key);
        require(paths.define(shared) == regions++, "a region is repeated, or the root is unknown");
      }
      case Fields.CALL_PATH -> CallPathCodec.addTo(paths, regions, in);
      case Fields.GROUP -> addGroup(in);
      default -> {
        return false;
      }
    }
    return true;
  }

  private void addGroup(ProtoReader in) throws IOException {
    int context = 0;
    int[] members = {};
    while (in.next()) {
      switch (in.field()) {
        case 1 -> context = in.int32();
        case 2 -> members = in.packed();
        default -> throw in.unknownField();
      }
    }
    try {
      groups.add(new CommunicatorGroup(header, context, members));
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
