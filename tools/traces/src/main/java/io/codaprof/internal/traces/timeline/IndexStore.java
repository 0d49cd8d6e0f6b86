package io.codaprof.internal.traces.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import io.codaprof.internal.FileModes;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.walk.TraceWalk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps the index of a trace beside its logs. It can always be built again from them. */
public final class IndexStore {
  static final String NAME = "timeline.index";

  private IndexStore() {}

  /** The stored index, unless it is missing, damaged, of another version or of other logs. */
  public static Optional<TimelineIndex> find(Path folder) {
    try {
      TimelineIndex index = new TimelineIndex(folder.resolve(NAME));
      return index.logs().equals(describe(logsIn(folder))) ? Optional.of(index) : Optional.empty();
    } catch (IOException unusable) {
      return Optional.empty();
    }
  }

  /** If the folder cannot be written, the index lasts only as long as this process. */
  public static TimelineIndex build(Path folder, Progress progress) throws IOException {
    List<Path> logs = logsIn(folder);
    String description = describe(logs);
    Trace trace = Trace.open(folder);
    TraceWalk walk = TraceWalk.of(trace);
    Path file = temporaryFile(folder);
    file.toFile().deleteOnExit();
    try {
      try (IndexWriter out = new IndexWriter(file)) {
        IndexBuilder builder = new IndexBuilder(walk, out, progress);
        IndexContents contents = builder.build(trace, file.resolveSibling("."), description);
        out.finish(new Gson().toJson(contents).getBytes(UTF_8));
      }
      TimelineIndex index = new TimelineIndex(file);
      if (file.startsWith(folder)) {
        keep(file, logs);
      }
      return index;
    } finally {
      Files.deleteIfExists(file);
    }
  }

  /** Only its owner can read it. */
  private static Path temporaryFile(Path folder) throws IOException {
    try {
      return Files.createTempFile(folder, ".timeline-", ".tmp");
    } catch (IOException readOnly) {
      return Files.createTempFile("coda-timeline-", ".tmp");
    }
  }

  private static void keep(Path file, List<Path> logs) {
    try {
      Set<String> accesses = new HashSet<>();
      for (Path log : logs) {
        accesses.add(accessTo(log));
      }
      if (accesses.size() == 1) {
        FileModes.inherit(logs.get(0), file);
      }
      Files.move(file, file.resolveSibling(NAME), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException ignored) {
      // The name may belong to another user. The mapping serves this process all the same.
    }
  }

  private static List<Path> logsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".codalog")).sorted().toList();
    }
  }

  private static String describe(List<Path> logs) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Path log : logs) {
      text.append(
          List.of(
              log.getFileName(), Files.size(log), Files.getLastModifiedTime(log), accessTo(log)));
    }
    return text.toString();
  }

  private static String accessTo(Path log) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(log, PosixFileAttributeView.class);
    if (view == null) {
      return "";
    }
    PosixFileAttributes attributes = view.readAttributes();
    return attributes.group() + " " + attributes.permissions().stream().sorted().toList();
  }
}
