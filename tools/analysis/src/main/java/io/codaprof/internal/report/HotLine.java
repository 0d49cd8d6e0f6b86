package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.profile.Inferred;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A source line with its estimated CPU time, over all ranks. Calls into the JDK count for it. */
public record HotLine(String method, String file, int line, double seconds) {
  private static final Pattern STORED =
      Pattern.compile("(\\d{1,15}(?:\\.\\d+)?(?:E-?\\d)?) ([1-9]\\d{0,8}) (.+)");
  private static final Pattern NESTED = Pattern.compile("(?<=\\w)\\$.*");

  /** The lines that any process has among its hottest, the hottest first. */
  public static List<HotLine> in(CubeFile file) {
    // By method and line. A record as the key would be slow to link in a cold JVM.
    Map<Map.Entry<String, Integer>, Double> sums = new HashMap<>();
    for (LocationGroup group : file.groups()) {
      group
          .attributes()
          .forEach(
              (key, value) -> {
                Matcher stored = STORED.matcher(value);
                if (key.startsWith(Inferred.HOT_LINE_PREFIX) && stored.matches()) {
                  sums.merge(
                      Map.entry(stored.group(3), Integer.parseInt(stored.group(2))),
                      Double.parseDouble(stored.group(1)),
                      Double::sum);
                }
              });
    }
    Map<String, String> files = new HashMap<>();
    for (CallPath path : file.callPaths()) {
      if (!InferredRegions.is(path.region()) && !path.region().sourceFile().isEmpty()) {
        files.putIfAbsent(classOf(FlatKeys.plainName(path.region())), path.region().sourceFile());
      }
    }
    List<HotLine> lines = new ArrayList<>();
    sums.forEach(
        (place, seconds) -> {
          String type = classOf(place.getKey());
          lines.add(
              new HotLine(
                  place.getKey(),
                  files.getOrDefault(type, type.replace('.', '/') + ".java"),
                  place.getValue(),
                  seconds));
        });
    lines.sort(
        Comparator.comparingDouble(HotLine::seconds)
            .reversed()
            .thenComparing(HotLine::method)
            .thenComparingInt(HotLine::line));
    return lines;
  }

  /** Such as {@code Band.java:89}. */
  public String place() {
    return file.substring(file.lastIndexOf('/') + 1) + ":" + line;
  }

  /** The top-level class of a method. */
  private static String classOf(String method) {
    int dot = method.lastIndexOf('.');
    String type = dot < 0 ? method : method.substring(0, dot);
    return type.contains("$") ? NESTED.matcher(type).replaceFirst("") : type;
  }
}
