package io.codaprof.internal.report;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.profile.Inferred;
import java.util.List;

/**
 * What a JVM tells of itself, or a sum of that. One of its ranks holds it. What it lacks is NaN.
 */
public record JvmFacts(LocationGroup group) {
  public static List<JvmFacts> in(CubeFile file) {
    return file.groups().stream()
        .map(JvmFacts::new)
        .filter(jvm -> jvm.number(Inferred.JVM_COUNT) > 0)
        .toList();
  }

  /** The mean over the JVMs of one of the numbers that {@link Inferred} names. */
  public static double mean(List<JvmFacts> jvms, String key) {
    return jvms.stream().mapToDouble(jvm -> jvm.number(key)).sum() / count(jvms);
  }

  /** How many JVMs they stand for, and at least one. */
  public static double count(List<JvmFacts> jvms) {
    return Math.max(1, jvms.stream().mapToDouble(jvm -> jvm.number(Inferred.JVM_COUNT)).sum());
  }

  public double number(String key) {
    return RegionMarks.number(group.attributes(), key);
  }
}
