package io.codaprof.internal.trace;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.CallPathCodec;
import io.codaprof.internal.unification.ProtoWriter;
import io.codaprof.internal.unification.SortedRegions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** What a rank has defined or noted, until it is written. Thread-safe. */
final class NewDefinitions {
  /** A message whose fields are the numbers from 1 on, then the text or the list. */
  @SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares it.
  private record Entry(int field, long[] numbers, String text, int[] list) {}

  private static final int[] NO_LIST = {};

  private final CallPaths paths = new CallPaths();
  private final Deque<Entry> entries = new ArrayDeque<>();
  private final List<String> causes = new ArrayList<>();
  private int groups;
  private int regionsWritten;
  private int pathsWritten = 1;

  synchronized int path(int parent, RegionDef region, List<Parameter> parameters) {
    return paths.child(parent, paths.define(region), parameters);
  }

  synchronized int group(CommunicatorGroup group) {
    entries.add(new Entry(Fields.GROUP, new long[] {group.context()}, "", group.members));
    return groups++;
  }

  synchronized int cause(String name) {
    if (!causes.contains(name)) {
      add(Fields.PAUSE_CAUSE, name);
      causes.add(name);
    }
    return causes.indexOf(name);
  }

  synchronized void add(int field, String text, long... numbers) {
    entries.add(new Entry(field, numbers, text, NO_LIST));
  }

  synchronized boolean hasNew() {
    return pathsWritten < paths.size() || !entries.isEmpty();
  }

  /** The content of the next block, each definition before its use. Empty if nothing is new. */
  synchronized byte[] take() throws IOException {
    ByteArrayOutputStream block = new ByteArrayOutputStream();
    while (block.size() < EventBuffer.BYTES) {
      ProtoWriter out = new ProtoWriter();
      if (pathsWritten < paths.size() && regionsWritten <= paths.regionId(pathsWritten)) {
        out.message(Fields.REGION, SortedRegions.encode(paths.regionById(regionsWritten++)));
      } else if (pathsWritten < paths.size()) {
        out.message(Fields.CALL_PATH, CallPathCodec.encode(paths, pathsWritten++));
      } else if (!entries.isEmpty()) {
        Entry entry = entries.remove();
        out.message(entry.field, encode(entry));
      } else {
        break;
      }
      block.write(out.toBytes());
    }
    return block.toByteArray();
  }

  private static ProtoWriter encode(Entry entry) throws IOException {
    ProtoWriter message = new ProtoWriter();
    int field = 1;
    for (long number : entry.numbers) {
      message.number(field++, number);
    }
    return message.text(field, entry.text).packed(field, entry.list);
  }
}
