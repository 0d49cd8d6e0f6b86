package io.codaprof.internal.trace;

import io.codaprof.internal.profile.RegionDef;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The logs of one run: {@code trace-RUN/RANK.codalog} in its experiment directory.
 *
 * @param header that of rank 0
 * @param otherRuns how many earlier runs have logs beside it
 */
public record Trace(Path folder, Header header, int otherRuns) {
  private static final String PREFIX = "trace-";

  /** The latest run of an experiment directory, or the run whose folder this is. */
  public static Trace open(Path directory) throws IOException {
    if (Files.exists(fileOf(directory, 0))) {
      return new Trace(directory, reader(directory, 0, new HashMap<>()).header(), 0);
    }
    if (!Files.isDirectory(directory)) {
      throw new TraceException(
          directory + " is no directory. Name the experiment directory of a traced run.");
    }
    Path latest = null;
    int runs = 0;
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(directory, PREFIX + "*")) {
      for (Path folder : folders) {
        if (Files.isDirectory(folder)) {
          runs++;
          latest = latest == null || startOf(folder) > startOf(latest) ? folder : latest;
        }
      }
    }
    if (latest == null) {
      throw new TraceException(
          directory + " holds no logs. Run the program under the agent with CODA_TRACE=on.");
    }
    return new Trace(latest, reader(latest, 0, new HashMap<>()).header(), runs - 1);
  }

  /** A new reader for each rank, in their order. */
  public List<TraceReader> readers() throws TraceException {
    Map<RegionDef, RegionDef> regions = new HashMap<>();
    List<TraceReader> readers = new ArrayList<>();
    for (int rank = 0; rank < header.ranks(); rank++) {
      TraceReader reader = reader(folder, rank, regions);
      Header own = reader.header();
      if (own.rank() != rank
          || own.ranks() != header.ranks()
          || !own.runId().equals(header.runId())) {
        throw new TraceException(
            "%s is the log of rank %s in the run %s. Keep each run's logs in a folder of their own."
                .formatted(fileOf(folder, rank), own.rank(), own.runId()));
      }
      readers.add(reader);
    }
    return readers;
  }

  public static Path folderOf(Path experimentDirectory, String runId) {
    return experimentDirectory.resolve(PREFIX + runId);
  }

  public static Path fileOf(Path folder, int rank) {
    return folder.resolve(rank + ".codalog");
  }

  /** The start of a run comes from its header, since a copy of the folder has new times. */
  private static long startOf(Path folder) throws IOException {
    try {
      return reader(folder, 0, new HashMap<>()).header().startedAtMillis();
    } catch (TraceException unreadable) {
      return Files.getLastModifiedTime(folder).toMillis();
    }
  }

  private static TraceReader reader(Path folder, int rank, Map<RegionDef, RegionDef> regions)
      throws TraceException {
    Path file = fileOf(folder, rank);
    if (!Files.exists(file)) {
      throw new TraceException(
          "rank %s has no log in %s. If it wrote to a disk of its own, copy %s from there."
              .formatted(rank, folder, file.getFileName()));
    }
    return new TraceReader(file, regions);
  }
}
