package io.codaprof.internal.viewer;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.scaling.ScalingStudy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the viewer shows: a file, or two files compared. They must stay open while it is used. */
public final class Subject {
  final FileJson model;

  /** The values of each metric by index. Unsupported metrics have none. */
  final Map<Integer, MetricValues> values;

  TimelineRoutes timeline = new TimelineRoutes(null);

  @Nullable SourceFolder sources;

  Subject(FileJson model, Map<Integer, MetricValues> values) {
    this.model = model;
    this.values = values;
  }

  /** Reads the metric that the viewer opens on. */
  public static Subject of(CubeFile file, Progress progress) throws IOException {
    Subject subject = FileSubject.read(file, progress);
    subject.timeline = new TimelineRoutes(file);
    return subject;
  }

  public static Subject comparing(CubeFile a, CubeFile b) throws IOException {
    return new ComparisonSubject(a, b).read();
  }

  /** Adds a study to the subject of one file, and returns this subject. */
  public Subject with(ScalingStudy study) throws IOException {
    model.reports().put("scaling", ReportParts.of(study));
    return this;
  }

  /** Offers the sources in a folder as those of this run, and returns this subject. */
  public Subject withSources(Path folder, CubeFile run) throws IOException {
    Set<String> names = new HashSet<>();
    model.regions().forEach(region -> names.add(region.file()));
    names.remove("");
    sources = new SourceFolder(folder, names, Files.getLastModifiedTime(run.path()).toInstant());
    return this;
  }

  /** The file's name, with its directory if that is all that tells runs apart. */
  public static String title(CubeFile file) {
    Path path = file.path().toAbsolutePath().normalize();
    int names = path.getNameCount();
    return path.subpath(names > 1 && path.endsWith("profile.cubex") ? names - 2 : names - 1, names)
        .toString();
  }

  /**
   * The call paths of a selection.
   *
   * @throws IllegalArgumentException if there is no such call path
   */
  BitSet paths(int metric, int[] inclusive, int[] exclusive) {
    BitSet paths = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>();
    Arrays.stream(inclusive).map(this::checked).forEach(pending::push);
    while (!pending.isEmpty()) {
      int path = pending.pop();
      if (!paths.get(path) && model.metrics().get(metric).alongTree()) {
        pending.addAll(model.callPaths().get(path).children());
      }
      paths.set(path);
    }
    Arrays.stream(exclusive).map(this::checked).forEach(paths::set);
    return paths;
  }

  private int checked(int path) {
    if (path < 0 || path >= model.callPaths().size()) {
      throw new IllegalArgumentException("There is no call path " + path + ".");
    }
    return path;
  }
}
