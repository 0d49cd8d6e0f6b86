package io.codaprof.internal.viewer;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.reader.FileStamp;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Notices when the files behind a subject are no longer those that it was made from. */
final class FileWatch {
  /**
   * What the page says about it.
   *
   * @param frozen whether no more values can be had of what the page shows
   * @param offered whether there is something newer to show
   */
  record Change(String text, boolean frozen, boolean offered) {}

  /** A trace is replaced as a whole, and a shared file system is slow to tell of thousands. */
  private static final int MOST_LOGS = 16;

  private final List<CubeFile> files;
  private final Map<Path, FileStamp> logs = new LinkedHashMap<>();
  private final Map<Path, FileStamp> others = new LinkedHashMap<>();
  private volatile @Nullable Change overwrite;

  FileWatch(List<CubeFile> files) {
    this.files = files;
    if (files.size() == 1) {
      Analysed.traceFolder(files.get(0)).ifPresent(this::addTrace);
    }
  }

  /** Also watches a file that is not open, or does not exist yet. */
  void add(Path file) {
    others.put(file, FileStamp.of(file));
  }

  /** Ask after reading: what was read is sound if this is still empty. */
  Optional<Change> overwrite() {
    for (CubeFile file : files) {
      if (overwrite == null && FileStamp.isOverwritten(file)) {
        String text = " was overwritten. The numbers below are the old ones, and no more can load.";
        overwrite = new Change(Subject.title(file) + text, true, true);
      }
    }
    return Optional.ofNullable(overwrite);
  }

  /** A log that is moved away stays readable, and one that grows keeps its beginning. */
  boolean isTraceRewritten() {
    return logs.entrySet().stream()
        .anyMatch(
            log -> {
              FileStamp then = log.getValue();
              FileStamp now = FileStamp.of(log.getKey());
              boolean grown = now.isSameFile(then) && now.size() > then.size();
              return then.exists() && now.exists() && !now.equals(then) && !grown;
            });
  }

  /** The gravest change, if there is any. */
  Optional<Change> change() {
    return overwrite()
        .or(this::replacement)
        .or(() -> firstChanged(logs).map(log -> newer("The run's trace has changed.")))
        .or(() -> firstChanged(others).map(file -> newer(file + " is newer than this page.")));
  }

  private Optional<Change> replacement() {
    Change found = null;
    for (CubeFile file : files) {
      FileStamp now = FileStamp.of(file.path());
      if (!now.exists()) {
        String text =
            " was moved or deleted, as when a new run begins. This page shows the old one.";
        return Optional.of(new Change(Subject.title(file) + text, false, false));
      }
      if (!now.equals(FileStamp.atOpening(file))) {
        found = newer(Subject.title(file) + " was replaced. This page shows the old one.");
      }
    }
    return Optional.ofNullable(found);
  }

  private void addTrace(Path folder) {
    add(folder.resolve(Analysed.FILE));
    for (int rank = 0; rank < MOST_LOGS; rank++) {
      Path log = folder.resolve(rank + ".codalog");
      logs.put(log, FileStamp.of(log));
    }
  }

  private static Optional<Path> firstChanged(Map<Path, FileStamp> stamps) {
    return stamps.keySet().stream()
        .filter(
            path -> {
              FileStamp now = FileStamp.of(path);
              return now.exists() && !now.equals(stamps.get(path));
            })
        .findFirst();
  }

  private static Change newer(String text) {
    return new Change(text, false, true);
  }
}
