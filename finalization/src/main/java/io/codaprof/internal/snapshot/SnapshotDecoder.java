package io.codaprof.internal.snapshot;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.systemtree.SystemTree;
import io.codaprof.internal.unification.ProtoReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads a snapshot. Whatever it returns is safe for the pipeline. */
public final class SnapshotDecoder {
  private final Map<String, String> fileAttributes = new TreeMap<>();
  private final Map<String, String> processAttributes = new TreeMap<>();
  private final List<Level> systemPath = new ArrayList<>();
  private String runId = "";
  private int rank;
  private int ranks;
  private String reason = "";
  private long takenAtMillis;
  private String aggregation = "";
  private RankPosition position = RankPosition.UNKNOWN;

  private SnapshotDecoder() {}

  /** The message of an exception says what is wrong with the content, without naming the file. */
  public static Snapshot read(Path file) throws IOException {
    require(Files.isRegularFile(file), "it is not a regular file");
    try (InputStream in = Files.newInputStream(file)) {
      return read(in);
    }
  }

  static Snapshot read(InputStream file) throws IOException {
    SnapshotDecoder header = new SnapshotDecoder();
    ProfileDecoder profile = new ProfileDecoder();
    int previous = 0;
    for (Blocks.Reader blocks = new Blocks.Reader(file); blocks.hasNext(); ) {
      for (ProtoReader in = blocks.next(); in.next(); ) {
        int part = Math.min(in.field(), SnapshotEncoder.LOCATION);
        require(
            part >= previous && (part == SnapshotEncoder.HEADER) == (previous == 0),
            "its parts are out of order");
        previous = part;
        if (part == SnapshotEncoder.HEADER) {
          header.decode(in.message());
        } else {
          profile.add(in);
        }
      }
    }
    return header.with(profile.finish(header.processAttributes));
  }

  private void decode(ProtoReader in) throws IOException {
    while (in.next()) {
      switch (in.field()) {
        case 1 -> runId = in.text();
        case 2 -> rank = in.int32();
        case 3 -> ranks = in.int32();
        case 4 -> reason = in.text();
        case 5 -> takenAtMillis = in.number();
        case 6 -> aggregation = in.text();
        case 7 -> in.attribute(fileAttributes);
        case 8 -> systemPath.add(level(in));
        case 9 -> in.attribute(processAttributes);
        case 10 -> position = PositionCodec.decode(in.message());
        default -> throw in.unknownField();
      }
    }
  }

  private static Level level(ProtoReader in) throws IOException {
    TreeMap<String, String> pair = new TreeMap<>();
    in.attribute(pair);
    return new Level(pair.firstKey(), pair.firstEntry().getValue());
  }

  private Snapshot with(ProcessProfile profile) throws IOException {
    require(!runId.isEmpty() && rank >= 0 && rank < ranks, "it has no run id or no valid rank");
    try {
      SystemTree.ofProcess(systemPath, rank, profile.locations().size());
    } catch (IllegalArgumentException e) {
      throw new IOException("it has no valid place in the system", e);
    }
    return new Snapshot(
        runId,
        rank,
        ranks,
        Arrays.stream(Snapshot.Reason.values())
            .filter(each -> each.keyword().equals(reason))
            .findFirst()
            .orElseThrow(() -> new IOException("it has an unknown reason")),
        takenAtMillis,
        Aggregation.named(aggregation)
            .orElseThrow(() -> new IOException("it has an unknown strategy")),
        fileAttributes,
        systemPath,
        profile,
        position);
  }
}
