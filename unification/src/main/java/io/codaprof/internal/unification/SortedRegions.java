package io.codaprof.internal.unification;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.StandIns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Lists of regions in the order of their keys. */
public final class SortedRegions {
  static final Comparator<RegionDef> ORDER =
      new Comparator<>() {
        @Override
        public int compare(RegionDef a, RegionDef b) {
          return a.key().compareTo(b.key());
        }
      };

  private SortedRegions() {}

  public static List<RegionDef> of(List<RegionDef> unsorted) {
    List<RegionDef> sorted = new ArrayList<>(unsorted);
    sorted.sort(ORDER);
    return sorted;
  }

  /** The regions of two sets of processes, described for the sum of both. */
  public static List<RegionDef> union(List<RegionDef> a, List<RegionDef> b) {
    StandIns ofA = new StandIns(a);
    StandIns ofB = new StandIns(b);
    List<RegionDef> union = new ArrayList<>(Math.max(a.size(), b.size()));
    int i = 0;
    int j = 0;
    while (i < a.size() || j < b.size()) {
      int order = i == a.size() ? 1 : j == b.size() ? -1 : ORDER.compare(a.get(i), b.get(j));
      union.add(
          order < 0
              ? ofB.marked(a.get(i++))
              : order > 0 ? ofA.marked(b.get(j++)) : merge(a.get(i++), b.get(j++)));
    }
    return union;
  }

  /** The place in {@code whole} of each region of {@code part}. */
  static int[] idsIn(List<RegionDef> whole, List<RegionDef> part) {
    int[] ids = new int[part.size()];
    int id = 0;
    for (int i = 0; i < ids.length; i++) {
      while (whole.size() > ids.length && ORDER.compare(whole.get(id), part.get(i)) != 0) {
        id++;
      }
      ids[i] = id++;
    }
    return ids;
  }

  /**
   * Merges two descriptions of a region. Each part is the minimum under a total order that puts the
   * more telling first, so neither the order nor the grouping of merges matters.
   */
  public static RegionDef merge(RegionDef a, RegionDef b) {
    int byRole = Integer.compare(vagueness(a.role()), vagueness(b.role()));
    String role = (byRole != 0 ? byRole : a.role().compareTo(b.role())) <= 0 ? a.role() : b.role();
    RegionDef source = compareSources(a, b) <= 0 ? a : b;
    Map<String, String> attributes = new TreeMap<>(a.attributes());
    for (Map.Entry<String, String> each : b.attributes().entrySet()) {
      String other = attributes.get(each.getKey());
      if (other == null || each.getValue().compareTo(other) < 0) {
        attributes.put(each.getKey(), each.getValue());
      }
    }
    return new RegionDef(
        a.paradigm(),
        a.name(),
        a.descriptor(),
        role,
        source.file(),
        source.beginLine(),
        source.endLine(),
        attributes);
  }

  private static int vagueness(String role) {
    return role.isEmpty() ? 2 : role.equals(RegionDef.ROLE_FUNCTION) ? 1 : 0;
  }

  private static int compareSources(RegionDef a, RegionDef b) {
    int order = Boolean.compare(a.file().isEmpty(), b.file().isEmpty());
    order = order != 0 ? order : a.file().compareTo(b.file());
    // Unsigned, so that the -1 of an unknown line comes last.
    order = order != 0 ? order : Integer.compareUnsigned(a.beginLine(), b.beginLine());
    return order != 0 ? order : Integer.compareUnsigned(a.endLine(), b.endLine());
  }

  /** The message {@code Region}, which snapshots store too. */
  public static ProtoWriter encode(RegionDef region) throws IOException {
    return new ProtoWriter()
        .text(1, region.paradigm())
        .text(2, region.name())
        .text(3, region.descriptor())
        .text(4, region.role())
        .text(5, region.file())
        .number(6, region.beginLine())
        .number(7, region.endLine())
        .attributes(8, region.attributes());
  }

  public static RegionDef decode(ProtoReader in) throws IOException {
    String[] texts = {"", "", "", "", ""};
    int begin = 0;
    int end = 0;
    Map<String, String> attributes = new TreeMap<>();
    while (in.next()) {
      switch (in.field()) {
        case 1, 2, 3, 4, 5 -> texts[in.field() - 1] = in.text();
        case 6 -> begin = in.int32();
        case 7 -> end = in.int32();
        case 8 -> in.attribute(attributes);
        default -> throw in.unknownField();
      }
    }
    return new RegionDef(texts[0], texts[1], texts[2], texts[3], texts[4], begin, end, attributes);
  }
}
