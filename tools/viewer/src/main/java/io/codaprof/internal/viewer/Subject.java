package io.codaprof.internal.viewer;

import com.google.gson.Gson;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.scaling.ScalingStudy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** What the viewer shows: a file, or two files compared. They must stay open while it is used. */
public final class Subject {
  final FileJson model;

  /** The values of each metric by index. Unsupported metrics have none. */
  final Map<Integer, MetricValues> values;

  final TimelineRoutes timeline;
  final FileWatch watch;

  @Nullable SourceFolder sources;

  private final List<CubeFile> files;
  private @Nullable Diagnosis diagnosis;

  Subject(FileJson model, Map<Integer, MetricValues> values, List<CubeFile> files) {
    this.model = model;
    this.values = values;
    this.files = files;
    boolean single = files.size() == 1;
    watch = new FileWatch(files);
    timeline = new TimelineRoutes(single ? files.get(0) : null);
    List<RunJson> runs =
        single
            ? List.of(RunJson.of(files.get(0), "This profile"))
            : List.of(RunJson.of(files.get(0), "A"), RunJson.of(files.get(1), "B"));
    model.reports().put("runs", new Gson().toJsonTree(runs));
    diagnosis = single ? null : new Diagnosis(model.findings(), Map.of());
  }

  /** One file, with its findings in the model. */
  public static Subject of(CubeFile file, Progress progress) throws IOException {
    Subject subject = undiagnosed(file);
    Diagnosis found = subject.diagnosis(progress);
    subject.model.findings().addAll(found.findings());
    subject.model.reports().putAll(found.reports());
    return subject;
  }

  /** One file, of which no values have been read yet. A served page asks for the findings later. */
  public static Subject undiagnosed(CubeFile file) throws IOException {
    return FileSubject.read(file);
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
    RunJson times = RunJson.of(run, "");
    long millis = Objects.requireNonNullElse(times.started(), times.saved());
    sources = new SourceFolder(folder, names, Instant.ofEpochMilli(millis));
    return this;
  }

  /** Makes a served page also tell when this file changes or appears. */
  public void watch(Path file) {
    watch.add(file);
  }

  synchronized Diagnosis diagnosis(Progress progress) throws IOException {
    if (diagnosis == null) {
      diagnosis = Diagnosis.of(files.get(0), progress);
    }
    return diagnosis;
  }

  /** Begins to read what a page will ask for first. */
  void prepare() {
    timeline.start();
    List<String> names = model.metrics().stream().map(FileJson.MetricInfo::name).toList();
    MetricValues first = values.get(names.indexOf(model.firstMetric()));
    // The task keeps a failure to itself. The page's own request meets it again.
    Runnable task =
        new FutureTask<>(
            () -> {
              if (first != null) {
                first.totals();
              }
              return diagnosis(Progress.NONE);
            });
    Thread reader = new Thread(task, "coda-read-ahead");
    reader.setDaemon(true);
    reader.start();
  }

  void closeFiles() throws IOException {
    for (CubeFile file : files) {
      file.close();
    }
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
