package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.snapshot.SnapshotStore;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What the launcher wants from a node as the job ends, since it may not see that node's disks.
 *
 * @param directories where ranks save; the first is the experiment directory
 * @param ranks those of the node
 */
record NodeHandover(String runId, List<Path> directories, List<Integer> ranks, boolean profile) {
  void write(DataOutput out) throws IOException {
    out.writeUTF(runId);
    JvmPlan.writeTexts(out, directories.stream().map(Path::toString).toList());
    JvmPlan.writeTexts(out, ranks.stream().map(Object::toString).toList());
    out.writeBoolean(profile);
  }

  static NodeHandover read(DataInput in) throws IOException {
    return new NodeHandover(
        in.readUTF(),
        JvmPlan.readTexts(in).stream().map(Path::of).toList(),
        JvmPlan.readTexts(in).stream().map(Integer::valueOf).toList(),
        in.readBoolean());
  }

  /**
   * On the node: sends each rank's newest snapshot and the profile, for {@link NodeResults}.
   *
   * @param startMillis older files are of an earlier job with the same run id
   */
  void send(DataOutputStream out, long startMillis) throws IOException {
    for (Path file : files()) {
      if (file.toFile().lastModified() < startMillis) {
        continue;
      }
      try (FileInputStream in = new FileInputStream(file.toFile())) {
        out.write(RemoteJvms.FILE);
        out.writeUTF(file.toString());
        out.writeLong(in.getChannel().size());
        in.transferTo(out);
      }
    }
    out.write(RemoteJvms.HANDED_OVER);
    out.flush();
  }

  private List<Path> files() {
    List<Path> files = new ArrayList<>();
    for (int rank : ranks) {
      newestSnapshot(rank).ifPresent(files::add);
    }
    Path experiment = directories.get(0);
    if (profile && ExperimentDirectory.holdsProfileOf(experiment, runId)) {
      ExperimentDirectory.RESULT.stream()
          .map(experiment::resolve)
          .filter(Files::exists)
          .forEach(files::add);
    }
    return files;
  }

  private Optional<Path> newestSnapshot(int rank) {
    return directories.stream()
        .map(directory -> new SnapshotStore(directory).file(runId, rank).toFile())
        .filter(File::isFile)
        .max(Comparator.comparingLong(File::lastModified))
        .map(File::toPath);
  }
}
