package io.codaprof.internal.agent.probe;

import io.codaprof.internal.profile.RegionDef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The regions of instrumented code as one constant in its class file. So the agent keeps nothing
 * for a class, and all goes when that is unloaded.
 */
public final class SiteText {
  private static final char FIELD = 1;
  private static final char REGION = 2;
  private static final int FIXED_FIELDS = 7;

  private SiteText() {}

  public static String of(Collection<RegionDef> regions) {
    StringBuilder text = new StringBuilder();
    for (RegionDef region : regions) {
      append(
          text,
          region.paradigm(),
          region.name(),
          region.descriptor(),
          region.role(),
          region.file());
      text.append(region.beginLine()).append(FIELD).append(region.endLine()).append(FIELD);
      for (Map.Entry<String, String> each : region.attributes().entrySet()) {
        append(text, each.getKey(), each.getValue());
      }
      text.setCharAt(text.length() - 1, REGION);
    }
    return text.substring(0, text.length() - 1);
  }

  static List<RegionDef> parse(String text) {
    List<RegionDef> regions = new ArrayList<>();
    for (String region : text.split(String.valueOf(REGION), -1)) {
      String[] fields = region.split(String.valueOf(FIELD), -1);
      Map<String, String> attributes = new HashMap<>();
      for (int i = FIXED_FIELDS; i < fields.length; i += 2) {
        attributes.put(fields[i], fields[i + 1]);
      }
      regions.add(
          new RegionDef(
              fields[0],
              fields[1],
              fields[2],
              fields[3],
              fields[4],
              Integer.parseInt(fields[5]),
              Integer.parseInt(fields[6]),
              attributes));
    }
    return regions;
  }

  private static void append(StringBuilder text, String... fields) {
    for (String field : fields) {
      text.append(field.replace(FIELD, ' ').replace(REGION, ' ')).append(FIELD);
    }
  }
}
