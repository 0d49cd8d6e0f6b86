package io.codaprof.internal.waiting;

import io.codaprof.internal.Log;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.WaitStates;
import io.codaprof.internal.unification.Neighbours;
import io.codaprof.internal.unification.Phase;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The step of finalization that adds wait states to a rank's profile. See docs/mpi.md. */
public final class WaitAnalysis {
  private static final long NANOS_PER_MILLI = 1_000_000;

  // The places in the ranks' first agreement.
  private static final int LEVEL = 0;
  private static final int COUNT = 1;
  private static final int NEEDS_CLOCK = 2;
  private static final int LOST_MILLIS = 3;

  /** If drift has moved more of a rank's instants into another call, they are not shared. */
  private static final double MOST_DISPLACED = 0.2;

  /** What the analysis needs of a rank that has kept instants. */
  public interface Recording {
    InstantLog log();

    /** Whether all ranks of the job are in this JVM, and so have its clock. */
    boolean isOneJvm();

    /** The call path of one of the log's nodes. */
    int pathOf(int node, CallPaths paths);

    /** How long the collector has stopped this JVM up to that time. */
    double pauseNanosUntil(long time);
  }

  /** A rank's trace, which shares the last comparison of the clocks. */
  public interface Traced {
    boolean needsClock();

    /** The most time that one of the rank's threads has lost to flushing. */
    long lostNanos();

    /**
     * Takes what the ranks have found.
     *
     * @param clockAhead how far this rank's clock is ahead of rank 0's, if they were compared
     * @param mostLostNanos over all ranks
     */
    void ends(@Nullable Long clockAhead, long mostLostNanos);
  }

  private WaitAnalysis() {}

  /** All ranks call it. If one has no recording, all get their profiles back as they are. */
  public static ProcessProfile addTo(
      ProcessProfile profile,
      Neighbours links,
      @Nullable Recording recording,
      @Nullable Traced trace)
      throws IOException {
    return addTo(profile, links, recording, trace, new ClockExchange.Clocks());
  }

  static ProcessProfile addTo(
      ProcessProfile profile,
      Neighbours links,
      @Nullable Recording recording,
      @Nullable Traced trace,
      ClockExchange.Clocks clocks)
      throws IOException {
    int[] agreed = agree(links, recording == null ? null : recording.log(), trace);
    int count = agreed[COUNT];
    boolean compares =
        agreed[NEEDS_CLOCK] != 0 || (recording != null && count != 0 && !recording.isOneJvm());
    long offset = compares ? offsetOf(links, clocks) : 0;
    if (trace != null) {
      trace.ends(compares ? offset : null, agreed[LOST_MILLIS] * NANOS_PER_MILLI);
    }
    if (recording == null || count == 0) {
      return profile;
    }
    InstantLog log = recording.log();
    long drift = recording.isOneJvm() ? 0 : offset - log.epoch.offset();
    int[] paths = new int[count];
    int[] hashes = new int[count];
    Map<Integer, int[]> known = new HashMap<>();
    for (int i = 0; i < count; i++) {
      int[] pathAndHash = known.get(log.instants[i].node);
      if (pathAndHash == null) {
        int path = recording.pathOf(log.instants[i].node, profile.paths());
        pathAndHash = new int[] {path, hashOf(path, profile.paths())};
        known.put(log.instants[i].node, pathAndHash);
      }
      paths[i] = pathAndHash[0];
      hashes[i] = pathAndHash[1];
    }
    int[] own =
        Evidence.of(log, links.rank(), links.size(), hashes, isDisplaced(log, count, drift));
    Evidence evidence = new Evidence(Evidence.round(count).among(links, own), count);
    Map<String, String> attributes = new HashMap<>(profile.attributes());
    if (log.epoch.offset() != 0 || drift != 0) {
      attributes.put(WaitStates.CLOCK_OFFSET, Double.toString(log.epoch.offset() / 1e9));
      attributes.put(WaitStates.CLOCK_DRIFT, Double.toString(drift / 1e9));
    }
    if (evidence.anyDrifted()) {
      return new ProcessProfile(
          profile.metrics(), profile.paths(), profile.locations(), attributes);
    }
    RankWaits waits = new RankWaits(links, log, evidence, hashes);
    try {
      WaitAttributes.addTo(attributes, recording, waits);
      return new WaitColumns(log, waits, paths).addTo(profile, attributes);
    } catch (OutOfMemoryError full) {
      Log.warn("rank " + links.rank() + " has no memory left for its wait states. Raise -Xmx.");
      return profile;
    }
  }

  /** Finds how many instants all ranks have, and brings the log to the coarsest level of any. */
  private static int[] agree(Neighbours links, @Nullable InstantLog log, @Nullable Traced trace)
      throws IOException {
    int[] own = new int[LOST_MILLIS + 1];
    if (log != null && log.isUsable()) {
      own[LEVEL] = log.level;
      own[COUNT] = log.count;
    }
    if (trace != null) {
      own[NEEDS_CLOCK] = trace.needsClock() ? 1 : 0;
      own[LOST_MILLIS] = (int) ((trace.lostNanos() + NANOS_PER_MILLI - 1) / NANOS_PER_MILLI);
    }
    int[] agreed =
        new Round() {
          @Override
          public int[] merge(int[] lower, int[] higher) {
            int[] most = new int[lower.length];
            for (int i = 0; i < most.length; i++) {
              most[i] = Math.max(lower[i], higher[i]);
            }
            most[COUNT] =
                Math.min(
                    lower[COUNT] >> (most[LEVEL] - lower[LEVEL]),
                    higher[COUNT] >> (most[LEVEL] - higher[LEVEL]));
            return most;
          }
        }.among(links, own);
    while (log != null && log.level < agreed[LEVEL]) {
      log.halve();
    }
    return agreed;
  }

  /** How far this rank's clock is ahead of rank 0's. */
  private static long offsetOf(Neighbours links, ClockExchange.Clocks clocks) throws IOException {
    ClockExchange.Lines lines =
        new ClockExchange.Lines() {
          @Override
          public void send(int peer, byte[] message) throws IOException {
            links.send(peer, Phase.WAITING, message);
          }

          @Override
          public byte[] receive(int peer) throws IOException {
            return links.receive(peer, Phase.WAITING);
          }
        };
    return new ClockExchange(lines, clocks).handDown(links.rank(), links.size(), 0).offset();
  }

  private static boolean isDisplaced(InstantLog log, int count, long drift) {
    int displaced = 0;
    for (int i = 0; drift != 0 && i < count; i++) {
      double shift = (double) drift * i / count;
      displaced += shift > log.instants[i].until || -shift > log.instants[i].since ? 1 : 0;
    }
    return displaced > MOST_DISPLACED * count;
  }

  /** Parameters are left out, since they often tell the ranks' parts of the same work apart. */
  private static int hashOf(int path, CallPaths paths) {
    int hash = 0;
    for (int at = path; at != CallPaths.ROOT; at = paths.parent(at)) {
      hash = hash * 0x9E3779B1 + paths.region(at).name().hashCode();
    }
    return hash;
  }
}
