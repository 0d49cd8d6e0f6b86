package io.codaprof.internal.report;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeParameter;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.SizeKey;
import io.codaprof.internal.profile.WaitStates;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Finding.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A profile written by hand. Call paths are named like {@code main/solve}, callers first. A name
 * may be followed by parameters, as in {@code solve level=2}, and an entity's begins with "@". A
 * throttled method's begins with "~", an inferred one's with "?", and a cause is like {@code
 * !LOCK}.
 */
final class Sketch {
  private final int ranks;
  private final int threads;
  private final CubeDefinitions definitions = new CubeDefinitions();
  private final Map<String, Integer> regions = new HashMap<>();
  private final Map<String, Integer> paths = new HashMap<>();
  private final Map<Integer, double[]> times = new HashMap<>();
  private final Map<Integer, long[]> visits = new HashMap<>();
  private final Map<Integer, Map<String, String>> processFacts = new HashMap<>();
  private final Map<Integer, Map<String, String>> locationFacts = new HashMap<>();
  private final Map<String, Map<Integer, double[]>> estimates = new HashMap<>();
  private String timeName = "time";
  private String unit = "sec";
  private int last;
  private int ranksPerNode;

  Sketch(int ranks, int threadsEach) {
    this.ranks = ranks;
    threads = threadsEach;
  }

  /** Own times by location; a short row repeats. Each cell with time has one visit. */
  Sketch time(String path, double... row) {
    int slash = path.lastIndexOf('/');
    int parent =
        slash < 0 ? CubeDefinitions.NO_PARENT : paths.getOrDefault(path.substring(0, slash), -2);
    String[] words = path.substring(slash + 1).split(" (?=\\w+=)", -1);
    int region = regions.computeIfAbsent(words[0], n -> definitions.addRegion(region(n)));
    List<CubeParameter> parameters =
        Arrays.stream(words)
            .skip(1)
            .map(word -> word.split("=", 2))
            .map(pair -> CubeParameter.of(pair[0], pair[1]))
            .toList();
    last = definitions.addCallPath(parent, region, parameters);
    paths.put(path, last);
    times.put(last, row);
    boolean inferred = words[0].matches("[?!].*");
    if (inferred) {
      estimate("samples", Arrays.stream(row).map(time -> Math.rint(time * 100)).toArray());
    }
    return visits(Arrays.stream(row).mapToLong(time -> time > 0 && !inferred ? 1 : 0).toArray());
  }

  Sketch visits(long... row) {
    visits.put(last, row);
    return this;
  }

  /** An estimate of the latest call path. With any, the profile is a sampled one. */
  Sketch estimate(String metric, double... row) {
    estimates.computeIfAbsent(metric, name -> new HashMap<>()).put(last, row);
    return this;
  }

  Sketch attribute(String key, String value) {
    definitions.attribute(key, value);
    return this;
  }

  Sketch process(int rank, Map<String, String> attributes) {
    processFacts.put(rank, attributes);
    return this;
  }

  Sketch location(int id, Map<String, String> attributes) {
    locationFacts.put(id, attributes);
    return this;
  }

  /** Calls time something else, and leaves out the visits. */
  Sketch onlyMetric(String name) {
    timeName = name;
    return this;
  }

  Sketch ranksPerNode(int count) {
    ranksPerNode = count;
    return this;
  }

  Sketch unit(String name) {
    unit = name;
    return this;
  }

  /** An entry of a process's table of message sizes, for a call path without parameters. */
  static String sizes(String path, char direction, long messages, long bytesEach) {
    long hash = SizeKey.ROOT;
    for (String name : Arrays.stream(path.split("/", -1)).skip(1).toList()) {
      hash = SizeKey.ofCallee(hash, region(name).paradigm(), region(name).mangledName());
    }
    return SizeKey.text(Long.toHexString(hash), direction, SizeKey.classOf(bytesEach))
        + ":"
        + messages
        + ":"
        + messages * bytesEach;
  }

  CubeFile open(Path directory) throws IOException {
    return CubeFile.open(write(directory));
  }

  /** The findings that name a problem, from a file in a new folder of the directory. */
  List<Finding> alarms(Path directory) throws IOException {
    try (CubeFile file = open(Files.createTempDirectory(directory, "sketch"))) {
      return ReportTest.findings(file).stream()
          .filter(each -> each.kind() != Kind.CAVEAT && each.kind() != Kind.COSTLIEST_REGION)
          .toList();
    }
  }

  Path write(Path directory) throws IOException {
    Path file = directory.resolve("profile.cubex");
    int locations = ranks * threads;
    boolean withVisits = timeName.equals("time");
    definitions.addMetric(CubeMetric.of(timeName, ValueType.DOUBLE, RowOrder.EXCLUSIVE, unit));
    if (withVisits) {
      definitions.addMetric(CubeMetric.of("visits", ValueType.UINT64, RowOrder.EXCLUSIVE, "occ"));
    }
    List<MetricDef> sampled = new ArrayList<>(estimates.isEmpty() ? List.of() : Inferred.METRICS);
    estimates.keySet().stream()
        .filter(MetricDef::isEvent)
        .forEach(name -> sampled.add(new MetricDef(name, name, "", "", MetricDef.Kind.DOUBLE_SUM)));
    if (WaitStates.METRICS.stream().anyMatch(each -> estimates.containsKey(each.name()))) {
      sampled.addAll(WaitStates.METRICS);
    }
    sampled.forEach(
        each ->
            definitions.addMetric(
                CubeMetric.of(each.name(), ValueType.DOUBLE, RowOrder.EXCLUSIVE, each.unit())));
    try (CubeWriter writer = CubeWriter.create(file, definitions, locations)) {
      writeDoubles(writer.beginMetric(0), times);
      if (withVisits) {
        MetricWriter values = writer.beginMetric(1);
        for (int path : definitions.callPaths(RowOrder.EXCLUSIVE)) {
          long[] given = visits.getOrDefault(path, new long[1]);
          long[] row = new long[locations];
          Arrays.setAll(row, id -> given[id % given.length]);
          values.writeLongs(row);
        }
        values.end();
      }
      for (int i = 0; i < sampled.size(); i++) {
        writeDoubles(
            writer.beginMetric(2 + i), estimates.getOrDefault(sampled.get(i).name(), Map.of()));
      }
      writeSystem(writer.beginSystemTree());
      writer.commit();
    }
    return file;
  }

  private void writeDoubles(MetricWriter values, Map<Integer, double[]> rows) throws IOException {
    for (int path : definitions.callPaths(RowOrder.EXCLUSIVE)) {
      double[] given = rows.getOrDefault(path, new double[1]);
      double[] row = new double[ranks * threads];
      Arrays.setAll(row, id -> given[id % given.length]);
      values.writeDoubles(row);
    }
    values.end();
  }

  private void writeSystem(SystemTreeWriter system) throws IOException {
    system.beginNode("host", "machine");
    for (int rank = 0; rank < ranks; rank++) {
      if (ranksPerNode > 0 && rank % ranksPerNode == 0) {
        system.beginNode("node" + rank / ranksPerNode, "node");
      }
      Map<String, String> facts = new HashMap<>(processFacts.getOrDefault(rank, Map.of()));
      if (!facts.containsKey("Coda::processes")) {
        facts.putIfAbsent("Coda::available_processors", "8");
      }
      system.beginGroup("rank " + rank, rank, facts);
      for (int thread = 0; thread < threads; thread++) {
        int id = rank * threads + thread;
        system.location(id, "t" + thread, thread, locationFacts.getOrDefault(id, Map.of()));
      }
      system.end();
      if (ranksPerNode > 0 && (rank + 1) % ranksPerNode == 0) {
        system.end();
      }
    }
    system.end();
  }

  private static CubeRegion marked(String name, String key, String value) {
    return new CubeRegion(name, name, "user", "function", "", -1, -1, Map.of(key, value));
  }

  private static CubeRegion region(String name) {
    if (name.matches("[?!].*")) {
      String rest = name.substring(1);
      RegionDef it =
          name.startsWith("!")
              ? Inferred.Cause.valueOf(rest).region()
              : rest.startsWith("MPI_") ? Inferred.mpiCall(rest) : Inferred.method(rest, "");
      return new CubeRegion(
          it.name(), "inferred", it.paradigm(), it.role(), "", -1, -1, it.attributes());
    }
    if (name.startsWith("~")) {
      String rest = name.substring(1);
      return new CubeRegion(
          rest, rest, "compiler", "function", "", -1, -1, Map.of("Coda::throttled", "true"));
    }
    if (name.startsWith("@")) {
      return marked(name.substring(1), "Coda::entity", "true");
    }
    return switch (name) {
      case "ASYNC", "ENTITY_OVERFLOW", "REGION_OVERFLOW" ->
          CubeRegion.of(name, "measurement", "function");
      case "p.Hot.tiny" -> marked(name, "Coda::visits_exact", "false");
      case "step", "work", "exchange" -> CubeRegion.of(name, "user", "function");
      case "OutputStream.write", "OutputStream.close", "Reader.readLine", "Scanner.nextDouble" ->
          CubeRegion.of(name, "io", "file_io");
      case "SAMPLE" -> marked(name, "Coda::sample_of", "jvm:::cpu_time");
      case "PROGRAM", "THREADS", "COLLAPSE", "OVERFLOW" ->
          CubeRegion.of(name, "measurement", "artificial");
      case "Future.get",
          "Thread.join",
          "Thread.sleep",
          "Lock.lock",
          "synchronized",
          "Process.waitFor" ->
          CubeRegion.of(name, "compiler", "thread wait");
      default -> CubeRegion.of(name, name.startsWith("MPI_") ? "mpi" : "compiler", "function");
    };
  }
}
