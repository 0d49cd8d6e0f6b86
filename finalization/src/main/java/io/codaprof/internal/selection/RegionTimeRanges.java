package io.codaprof.internal.selection;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.ProtoWriter;
import io.codaprof.internal.unification.Reduction;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** For some processes, the least and the most time that one of them spent in each region. */
record RegionTimeRanges(
    int processes, double seconds, SortedMap<RegionDef.Key, RegionTimeRanges.Extent> regions) {
  static final int MAX_DIMENSIONS = 64;

  /** A region is noise if no two processes differ in it by this share of a mean process's time. */
  private static final double LEAST_SIGNAL = 0.001;

  record Extent(double least, double most) {
    private static final Extent ABSENT = new Extent(0, 0);

    double range() {
      return most - least;
    }
  }

  static RegionTimeRanges of(Map<RegionDef.Key, Double> process) {
    SortedMap<RegionDef.Key, Extent> regions = new TreeMap<>();
    process.forEach((region, seconds) -> regions.put(region, new Extent(seconds, seconds)));
    return new RegionTimeRanges(
        1, regions.values().stream().mapToDouble(Extent::most).sum(), regions);
  }

  /** Keeps the regions that tell processes apart, so that little goes down the tree. */
  RegionTimeRanges withSignal() {
    double least = LEAST_SIGNAL * Math.abs(seconds) / processes;
    SortedMap<RegionDef.Key, Extent> widest = new TreeMap<>();
    regions.entrySet().stream()
        .filter(each -> each.getValue().range() > least)
        .sorted(Comparator.comparingDouble(each -> -each.getValue().range()))
        .limit(MAX_DIMENSIONS)
        .forEach(each -> widest.put(each.getKey(), each.getValue()));
    return new RegionTimeRanges(processes, seconds, widest);
  }

  /** A process's place in the space of these regions. */
  double[] vectorOf(Map<RegionDef.Key, Double> process) {
    return regions.keySet().stream().mapToDouble(key -> process.getOrDefault(key, 0.0)).toArray();
  }

  /** The message {@code Extents} of selection.proto. */
  static final class Codec implements Reduction<RegionTimeRanges> {
    @Override
    public RegionTimeRanges merge(RegionTimeRanges lower, RegionTimeRanges higher) {
      SortedMap<RegionDef.Key, Extent> both = new TreeMap<>();
      for (RegionTimeRanges part : List.of(lower, higher)) {
        for (RegionDef.Key key : part.regions.keySet()) {
          Extent a = lower.regions.getOrDefault(key, Extent.ABSENT);
          Extent b = higher.regions.getOrDefault(key, Extent.ABSENT);
          both.put(key, new Extent(Math.min(a.least, b.least), Math.max(a.most, b.most)));
        }
      }
      return new RegionTimeRanges(
          lower.processes + higher.processes, lower.seconds + higher.seconds, both);
    }

    @Override
    public byte[] encode(RegionTimeRanges value) throws IOException {
      ProtoWriter out = new ProtoWriter().number(1, value.processes).real(2, value.seconds);
      for (Map.Entry<RegionDef.Key, Extent> each : value.regions.entrySet()) {
        RegionDef.Key key = each.getKey();
        ProtoWriter region =
            new ProtoWriter().text(1, key.paradigm()).text(2, key.name()).text(3, key.descriptor());
        out.message(3, region.real(4, each.getValue().least).real(5, each.getValue().most));
      }
      return out.toBytes();
    }

    @Override
    public RegionTimeRanges decode(byte[] message) throws IOException {
      int processes = 0;
      double seconds = 0;
      SortedMap<RegionDef.Key, Extent> regions = new TreeMap<>();
      for (ProtoReader in = new ProtoReader(message); in.next(); ) {
        switch (in.field()) {
          case 1 -> processes = in.int32();
          case 2 -> seconds = in.real();
          case 3 -> decodeRegion(in.message(), regions);
          default -> throw in.unknownField();
        }
      }
      require(processes > 0, "times without a process");
      return new RegionTimeRanges(processes, seconds, regions);
    }

    private static void decodeRegion(ProtoReader in, Map<RegionDef.Key, Extent> regions)
        throws IOException {
      String[] texts = {"", "", ""};
      double[] bounds = {0, 0};
      while (in.next()) {
        switch (in.field()) {
          case 1, 2, 3 -> texts[in.field() - 1] = in.text();
          case 4, 5 -> bounds[in.field() - 4] = in.real();
          default -> throw in.unknownField();
        }
      }
      regions.put(
          new RegionDef.Key(texts[0], texts[1], texts[2]), new Extent(bounds[0], bounds[1]));
    }
  }
}
