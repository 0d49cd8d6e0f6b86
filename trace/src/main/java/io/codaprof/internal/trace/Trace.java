package io.codaprof.internal.trace;

import io.codaprof.internal.IoRemedy;
import io.codaprof.internal.profile.RegionDef;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The logs of one run: {@code trace-RUN/RANK.codalog} in its experiment directory.
 *
 * @param header that of the lowest rank that has one
 * @param otherRuns how many earlier runs have logs beside it
 */
public record Trace(Path folder, Header header, int otherRuns) {
  private static final String PREFIX = "trace-";
  private static final String SUFFIX = ".codalog";

  /** The latest run of an experiment directory, or the run whose folder this is. */
  public static Trace open(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      throw new TraceException(
          directory + " is no directory. Name the experiment directory of a traced run.");
    }
    if (!ranksIn(directory).isEmpty()) {
      return new Trace(directory, headerOf(directory), 0);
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
    return new Trace(latest, headerOf(latest), runs - 1);
  }

  /** A new reader for each rank, in their order. */
  public List<TraceReader> readers() throws TraceException {
    Map<RegionDef, RegionDef> regions = new HashMap<>();
    List<TraceReader> readers = new ArrayList<>();
    for (int rank = 0; rank < header.ranks(); rank++) {
      TraceReader reader = reader(folder, rank, regions);
      requireOwn(rank, reader.header());
      readers.add(reader);
    }
    return readers;
  }

  /** Logs of format 1 have none. */
  public boolean hasClockTimes() throws TraceException {
    return LogFile.versionOf(fileOf(folder, header.rank())) > 1;
  }

  /** The logs by rank, without those that are missing. Refuses format 1. */
  public List<LogIndex> timedLogs() throws TraceException {
    Map<RegionDef, RegionDef> regions = new HashMap<>();
    List<LogIndex> logs = new ArrayList<>();
    for (int rank : ranksIn(folder)) {
      Path file = fileOf(folder, rank);
      try {
        if (LogFile.versionOf(file) == 1) {
          throw new TraceException(
              file
                  + " has format 1, without clock times, so only coda predict reads it. Trace again.");
        }
        LogIndex log = new LogIndex(file, regions);
        requireOwn(rank, log.header());
        logs.add(log);
      } catch (LogFile.Headless asGoodAsMissing) {
        // The rank was killed as it began its log.
      }
    }
    return logs;
  }

  public static Path folderOf(Path experimentDirectory, String runId) {
    return experimentDirectory.resolve(PREFIX + runId);
  }

  public static Path fileOf(Path folder, int rank) {
    return folder.resolve(rank + SUFFIX);
  }

  private void requireOwn(int rank, Header own) throws TraceException {
    if (own.rank() != rank
        || own.ranks() != header.ranks()
        || !own.runId().equals(header.runId())) {
      throw new TraceException(
          "%s is the log of rank %s in the run %s. Keep each run's logs in a folder of their own."
              .formatted(fileOf(folder, rank), own.rank(), own.runId()));
    }
  }

  private static List<Integer> ranksIn(Path folder) throws TraceException {
    List<Integer> ranks = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        String rank = name.substring(0, name.length() - SUFFIX.length());
        if (rank.matches("0|[1-9][0-9]{0,8}")) {
          ranks.add(Integer.valueOf(rank));
        }
      }
    } catch (IOException e) {
      throw new TraceException("cannot list " + folder + "." + IoRemedy.after(e));
    }
    Collections.sort(ranks);
    return ranks;
  }

  private static Header headerOf(Path folder) throws IOException {
    TraceException none = missing(folder, 0);
    for (int rank : ranksIn(folder)) {
      try {
        return reader(folder, rank, new HashMap<>()).header();
      } catch (LogFile.Headless e) {
        none = e;
      }
    }
    throw none;
  }

  /** The start of a run comes from its header, since a copy of the folder has new times. */
  private static long startOf(Path folder) throws IOException {
    try {
      return headerOf(folder).startedAtMillis();
    } catch (IOException unreadable) {
      return Files.getLastModifiedTime(folder).toMillis();
    }
  }

  private static TraceReader reader(Path folder, int rank, Map<RegionDef, RegionDef> regions)
      throws TraceException {
    Path file = fileOf(folder, rank);
    if (!Files.exists(file)) {
      throw missing(folder, rank);
    }
    return LogFile.versionOf(file) == 1
        ? new UntimedReader(file, regions)
        : new StepReader(new LogIndex(file, regions));
  }

  private static TraceException missing(Path folder, int rank) {
    return new TraceException(
        "rank %s has no log in %s. If it wrote to a disk of its own, copy %s from there."
            .formatted(rank, folder, fileOf(folder, rank).getFileName()));
  }
}
