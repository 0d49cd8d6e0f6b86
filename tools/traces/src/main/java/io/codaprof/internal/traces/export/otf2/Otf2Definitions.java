package io.codaprof.internal.traces.export.otf2;

import io.codaprof.internal.profile.RegionDef;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The global definitions. Each method returns the new one's id; ids count from 0 in each kind. */
public final class Otf2Definitions {
  /** A reference to nothing. */
  public static final int NONE = -1;

  private static final int CLOCK = 5;
  private static final int PARADIGM = 6;
  private static final int STRING = 10;
  private static final int NODE = 12;
  private static final int PROCESS = 13;
  private static final int LOCATION = 14;
  private static final int REGION = 15;
  private static final int GROUP = 18;
  private static final int COMMUNICATOR = 22;
  private static final int PARAMETER = 23;
  private static final int NODE_DOMAIN = 27;

  private static final int MPI = 4;
  private static final int NO_PARADIGM = 22;
  private static final Map<String, Integer> PARADIGMS =
      Map.of(
          RegionDef.PARADIGM_USER, 1,
          RegionDef.PARADIGM_COMPILER, 2,
          RegionDef.PARADIGM_MPI, MPI,
          RegionDef.PARADIGM_MEASUREMENT, 6);

  private static final Map<String, Integer> ROLES =
      Map.ofEntries(
          Map.entry(RegionDef.ROLE_FUNCTION, 1),
          Map.entry("barrier", 15),
          Map.entry("task", 20),
          Map.entry("one2all", 23),
          Map.entry("all2one", 24),
          Map.entry("all2all", 25),
          Map.entry("other collective", 26),
          Map.entry(RegionDef.ROLE_IO, 27),
          Map.entry("point2point", 28),
          Map.entry(RegionDef.ROLE_ARTIFICIAL, 31),
          Map.entry(RegionDef.ROLE_WAIT, 33));

  private final Map<String, Integer> strings = new LinkedHashMap<>();

  /** By type. In that order, no record refers to a later one. */
  private final Map<Integer, List<Otf2Bytes>> records = new TreeMap<>();

  Otf2Definitions() {
    string("");
    add(PARADIGM, new Otf2Bytes().oneByte(MPI).unsigned(string("MPI")).oneByte(0));
  }

  public int string(String text) {
    return strings.computeIfAbsent(text, absent -> strings.size());
  }

  /** The machine if it has no parent, and else one of its nodes. */
  public int systemNode(String name, int parent) {
    boolean machine = parent == NONE;
    int id =
        add(
            NODE,
            named(NODE, name).unsigned(string(machine ? "machine" : "node")).unsigned(parent));
    add(NODE_DOMAIN, new Otf2Bytes().unsigned(id).oneByte(machine ? 0 : 1));
    return id;
  }

  public int process(String name, int node) {
    return add(PROCESS, named(PROCESS, name).oneByte(1).unsigned(node).unsigned(NONE));
  }

  void thread(long location, String name, long events, int process) {
    Otf2Bytes fields = new Otf2Bytes().unsigned(location).unsigned(string(name));
    add(LOCATION, fields.oneByte(1).unsigned(events).unsigned(process));
  }

  public int region(RegionDef region) {
    Otf2Bytes fields = named(REGION, region.name()).unsigned(string(""));
    fields.oneByte(0); // The region's type, which only readers before 1.1 use.
    fields.unsigned(string(region.file()));
    fields.unsigned(Math.max(0, region.beginLine())).unsigned(Math.max(0, region.endLine()));
    fields.unsigned(string(region.name() + region.descriptor()));
    fields.oneByte(ROLES.getOrDefault(region.role(), 0));
    fields.oneByte(PARADIGMS.getOrDefault(region.paradigm(), NO_PARADIGM));
    return add(REGION, fields.unsigned(0));
  }

  public int parameter(String name, boolean numeric) {
    return add(PARAMETER, named(PARAMETER, name).oneByte(numeric ? 1 : 0));
  }

  /** Says which location stands for each rank. It comes before any communicator. */
  public void ranks(long[] locations) {
    group(locations, 4, 6);
  }

  /** The members are ranks in the world. */
  public int communicator(String name, int[] members, int parent) {
    int group = group(Arrays.stream(members).asLongStream().toArray(), 5, 4);
    Otf2Bytes fields = named(COMMUNICATOR, name).unsigned(group).unsigned(parent);
    return add(COMMUNICATOR, fields.unsigned(0));
  }

  /** Returns the number of records. Times are nanoseconds from 0, which is the given moment. */
  long writeTo(ChunkedFile file, long length, long epochNanos) throws IOException {
    Otf2Bytes clock = new Otf2Bytes().unsigned(1_000_000_000).unsigned(0).unsigned(length);
    file.addDefinition(new Otf2Bytes().record(CLOCK, clock.unsigned(epochNanos)));
    for (Map.Entry<String, Integer> string : strings.entrySet()) {
      Otf2Bytes fields = new Otf2Bytes().unsigned(string.getValue()).text(string.getKey());
      file.addDefinition(new Otf2Bytes().record(STRING, fields));
    }
    long count = 1L + strings.size();
    for (Map.Entry<Integer, List<Otf2Bytes>> kind : records.entrySet()) {
      for (Otf2Bytes fields : kind.getValue()) {
        file.addDefinition(new Otf2Bytes().record(kind.getKey(), fields));
        count++;
      }
    }
    file.finish();
    return count;
  }

  private int group(long[] members, int type, int typeBeforeVersion12) {
    Otf2Bytes fields = named(GROUP, "").oneByte(typeBeforeVersion12).unsigned(members.length);
    Arrays.stream(members).forEach(fields::unsigned);
    return add(GROUP, fields.oneByte(type).oneByte(MPI).unsigned(0));
  }

  /** The fields with which most records begin. */
  private Otf2Bytes named(int type, String name) {
    return new Otf2Bytes().unsigned(of(type).size()).unsigned(string(name));
  }

  private int add(int type, Otf2Bytes fields) {
    of(type).add(fields);
    return of(type).size() - 1;
  }

  private List<Otf2Bytes> of(int type) {
    return records.computeIfAbsent(type, absent -> new ArrayList<>());
  }
}
