package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.FileModes;
import io.codaprof.internal.Log;
import io.codaprof.internal.cube.PendingFile;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.snapshot.SnapshotStore;
import java.io.DataInput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The snapshots and the profile that nodes hand over. They gather in a private temporary directory,
 * laid out like an experiment directory, since the real one may be full.
 */
public final class NodeResults {
  private final String runId;
  private final List<Path> directories;
  private final Path experiment;
  private final AtomicLong received = new AtomicLong();
  private final NavigableMap<Integer, String> unheard = new TreeMap<>();
  private @Nullable Path spool;

  /** Takes the places where ranks save, of which the first is the experiment directory. */
  public NodeResults(String runId, List<Path> directories) {
    this.runId = runId;
    this.directories = directories;
    this.experiment = directories.get(0);
  }

  /** Says that these ranks have started on a node. */
  synchronized void expect(String host, List<Integer> ranks) {
    ranks.forEach(rank -> unheard.put(rank, host));
  }

  synchronized void handedOver(List<Integer> ranks) {
    ranks.forEach(unheard::remove);
  }

  /** The node of each rank whose files were not handed over. */
  public synchronized NavigableMap<Integer, String> unheard() {
    return new TreeMap<>(unheard);
  }

  NodeHandover request(List<Integer> ranks) {
    boolean profile = ranks.contains(0) && !ExperimentDirectory.holdsProfileOf(experiment, runId);
    return new NodeHandover(runId, directories, ranks, profile);
  }

  /** Grows for as long as files are coming in. */
  long bytesReceived() {
    return received.get();
  }

  /** Takes one file. A snapshot that can be seen from here too is dropped. */
  void receive(DataInput in) throws IOException {
    Path original = Path.of(in.readUTF());
    String name = String.valueOf(original.getFileName());
    boolean snapshot = !ExperimentDirectory.RESULT.contains(name);
    Path folder = snapshot ? new SnapshotStore(spool()).createFolder(runId) : spool();
    try (PendingFile copy = new PendingFile(folder.resolve(name), ".coda-", true)) {
      try (OutputStream out = Files.newOutputStream(copy.path())) {
        byte[] buffer = new byte[1 << 16];
        for (long left = in.readLong(); left > 0; left -= buffer.length) {
          int length = (int) Math.min(left, buffer.length);
          in.readFully(buffer, 0, length);
          out.write(buffer, 0, length);
          received.addAndGet(length);
        }
      }
      if (!(snapshot && Files.exists(original) && Files.mismatch(original, copy.path()) < 0)) {
        copy.publish();
      }
    }
  }

  private synchronized Path spool() throws IOException {
    if (spool == null) {
      spool = Files.createTempDirectory("coda-nodes");
    }
    return spool;
  }

  /** Moves what has come into the experiment directory. Returns where it stays if that fails. */
  public synchronized Optional<Path> keep() {
    if (spool == null) {
      return Optional.empty();
    }
    try {
      keepSnapshots(spool);
      keepProfile(spool);
      ChildProcesses.deleteTree(spool);
      return Optional.empty();
    } catch (IOException e) {
      Log.warn("what the nodes saved stays in %s, not in %s (%s).".formatted(spool, experiment, e));
      return Optional.of(spool);
    }
  }

  private void keepSnapshots(Path from) throws IOException {
    for (Path file : new SnapshotStore(from).files(runId)) {
      Path target = new SnapshotStore(experiment).createFolder(runId).resolve(file.getFileName());
      try (PendingFile copy = new PendingFile(target, ".coda-", true)) {
        Files.copy(file, copy.path());
        copy.publish();
      }
    }
  }

  private void keepProfile(Path from) throws IOException {
    if (!ExperimentDirectory.holdsProfileOf(from, runId)) {
      return;
    }
    ExperimentDirectory directory = ExperimentDirectory.at(experiment);
    Path staged = directory.stagingFile();
    try {
      Files.copy(from.resolve(ExperimentDirectory.PROFILE), staged);
      if (directory
          .publishUnless(() -> ExperimentDirectory.holdsProfileOf(experiment, runId), staged)
          .isEmpty()) {
        return;
      }
    } finally {
      directory.discard(staged);
    }
    for (String name : List.of(ExperimentDirectory.SETTINGS, ExperimentDirectory.FILTER)) {
      if (Files.exists(from.resolve(name))) {
        Files.copy(
            from.resolve(name), experiment.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        FileModes.inherit(
            experiment.resolve(ExperimentDirectory.PROFILE), experiment.resolve(name));
      }
    }
    Log.info(
        "the node of rank 0 has a " + experiment + " of its own; the profile is now here too.");
  }
}
