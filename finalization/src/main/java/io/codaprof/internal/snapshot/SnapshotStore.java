package io.codaprof.internal.snapshot;

import io.codaprof.internal.EarlierResult;
import io.codaprof.internal.FileModes;
import io.codaprof.internal.cube.PendingFile;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The files {@code DIR/snapshots/RUNID/rank-N.snapshot}. Any number of ranks may share them. */
public final class SnapshotStore {
  /** Stands in for an experiment directory that cannot be written. */
  public static final String RESCUE_DIRECTORY = "coda-rescue";

  public static final String DIRECTORY = "snapshots";
  private static final String PREFIX = "rank-";
  private static final String SUFFIX = ".snapshot";
  private static final int ATTEMPTS = 200;

  private final Path experiment;

  public SnapshotStore(Path experimentDirectory) {
    experiment = experimentDirectory.toAbsolutePath();
  }

  /** The name of a user's rescue directory in {@code java.io.tmpdir}. */
  public static String rescueDirectoryOf(String user) {
    return RESCUE_DIRECTORY + "-" + user.replaceAll("[^\\w.-]", "_");
  }

  /** Replaces the rank's snapshot in one step, and returns its file. Interrupts do not stop it. */
  public Path save(Snapshot snapshot) throws IOException {
    Path run = directoryOf(snapshot.runId());
    Path file = file(snapshot.runId(), snapshot.rank());
    try (PendingFile pending = new PendingFile(file, file.getFileName() + ".", true)) {
      try (FileOutputStream out = create(run, pending.path())) {
        SnapshotEncoder.write(snapshot, out);
      }
      pending.publish();
      return file;
    } catch (IOException | RuntimeException | Error e) {
      prune(run);
      throw e;
    }
  }

  /** Where the rank's snapshot is, if it has one. */
  public Path file(String runId, int rank) {
    return experiment.resolve(DIRECTORY).resolve(runId).resolve(PREFIX + rank + SUFFIX);
  }

  /** Creates the folder of a run's snapshots, for copies of them. */
  public Path createFolder(String runId) throws IOException {
    return EarlierResult.createFolder(experiment, directoryOf(runId));
  }

  /** Removes the rank's snapshot, its unfinished ones, and directories that this leaves empty. */
  public void remove(String runId, int rank) throws IOException {
    Path run = directoryOf(runId);
    String own = PREFIX + rank + SUFFIX;
    for (String name : namesIn(run)) {
      if (name.equals(own) || (name.startsWith(own + ".") && name.endsWith(".tmp"))) {
        Files.deleteIfExists(run.resolve(name));
      }
    }
    prune(run);
  }

  /** The runs that have a snapshot here, by name. */
  public List<String> runs() {
    List<String> runs = new ArrayList<>();
    for (String name : namesIn(experiment.resolve(DIRECTORY))) {
      if (!files(name).isEmpty()) {
        runs.add(name);
      }
    }
    return runs;
  }

  /** The finished snapshots of a run. */
  public List<Path> files(String runId) {
    Path run = experiment.resolve(DIRECTORY).resolve(runId);
    List<Path> files = new ArrayList<>();
    for (String name : namesIn(run)) {
      if (name.startsWith(PREFIX) && name.endsWith(SUFFIX)) {
        files.add(run.resolve(name));
      }
    }
    return files;
  }

  private Path directoryOf(String runId) throws IOException {
    if (runId.isEmpty() || runId.contains("/") || runId.equals(".") || runId.equals("..")) {
      throw new IOException("the run id '" + runId + "' cannot name a directory");
    }
    return experiment.resolve(DIRECTORY).resolve(runId);
  }

  /** Another rank may remove the directories for as long as they are empty. */
  private FileOutputStream create(Path run, Path file) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        if (experiment.endsWith(RESCUE_DIRECTORY)) {
          // It stands in for a directory that may be private.
          Files.createDirectories(experiment.getParent());
          FileModes.createPrivateDirectoryIfAbsent(experiment);
        }
        EarlierResult.createFolder(experiment, run);
        return new FileOutputStream(file.toFile());
      } catch (NoSuchFileException | FileAlreadyExistsException | FileNotFoundException e) {
        if (attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  private void prune(Path run) {
    List<Path> innermostFirst = new ArrayList<>(List.of(run, experiment.resolve(DIRECTORY)));
    if (experiment.endsWith(RESCUE_DIRECTORY)) {
      innermostFirst.add(experiment);
    }
    for (Path directory : innermostFirst) {
      if (Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)) {
        try {
          Files.deleteIfExists(directory);
        } catch (IOException ignored) {
          // Other ranks still use it, or the disk's failure is reported already.
        }
      }
    }
  }

  private static List<String> namesIn(Path directory) {
    String[] names = directory.toFile().list();
    if (names == null) {
      return List.of();
    }
    Arrays.sort(names);
    return List.of(names);
  }
}
