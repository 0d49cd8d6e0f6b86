package io.codaprof.internal.trace.walk;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.CommunicatorGroup;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.LogEnd;
import io.codaprof.internal.trace.LogIndex;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceException;
import io.codaprof.internal.unification.SortedRegions;
import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Streams all ranks and threads of a trace, with corrected clocks and matched messages. It holds a
 * block of each running thread, what is under way, and no open file.
 */
public final class TraceWalk {
  private static final int RANKS_NAMED = 5;

  private record GroupKey(int context, IntBuffer members) {}

  private final Trace trace;
  private final Map<Integer, UnifiedLog> logs = new TreeMap<>();
  private final CallPaths paths = new CallPaths();
  private final List<TracedThread> threads = new ArrayList<>();
  private final List<TracedCommunicator> communicators = new ArrayList<>();
  private final long origin;
  private long duration;
  private long unmatched;
  private long shifted;
  private long largestShift;

  private TraceWalk(Trace trace, List<LogIndex> indexes) {
    this.trace = trace;
    Map<GroupKey, TracedCommunicator> known = new HashMap<>();
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    for (LogIndex log : indexes) {
      RankClock clock = new RankClock(log.clockReadings(), 0);
      List<TracedThread> own = new ArrayList<>();
      for (LogIndex.Lane lane : log.threads()) {
        own.add(
            new TracedThread(threads.size() + own.size(), log.header().rank(), own.size(), lane));
        first = Math.min(first, clock.interpolated(lane.begin()));
        last = Math.max(last, clock.interpolated(lane.end()));
      }
      threads.addAll(own);
      List<TracedCommunicator> groups =
          log.groups().stream().map(group -> unify(group, known)).toList();
      logs.put(log.header().rank(), new UnifiedLog(log, unify(log.paths()), groups, own));
    }
    origin = threads.isEmpty() ? 0 : first;
    duration = threads.isEmpty() ? 0 : last - first;
  }

  /** Reads the definitions of all logs, and none of their events. */
  public static TraceWalk of(Trace trace) throws TraceException {
    return new TraceWalk(trace, trace.timedLogs());
  }

  public int ranks() {
    return trace.header().ranks();
  }

  /** Those of all ranks. */
  public CallPaths paths() {
    return paths;
  }

  /** By rank, each with its initial thread first. */
  public List<TracedThread> threads() {
    return Collections.unmodifiableList(threads);
  }

  public List<TracedCommunicator> communicators() {
    return Collections.unmodifiableList(communicators);
  }

  public LogEnd end(int rank) {
    UnifiedLog log = logs.get(rank);
    return log == null ? LogEnd.MISSING : log.index().end();
  }

  /** Null if the rank's log is missing. */
  public @Nullable Header header(int rank) {
    UnifiedLog log = logs.get(rank);
    return log == null ? null : log.index().header();
  }

  /** Whole sentences on the ranks whose logs do not cover the run. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    warn(
        warnings,
        LogEnd.MISSING,
        "The trace lacks %s. If a node wrote to a disk of its own, copy its logs here.");
    warn(
        warnings,
        LogEnd.CUT_SHORT,
        "The trace is cut short on %s, as after a kill or a crash. What followed is not shown.");
    warn(
        warnings,
        LogEnd.SIZE_LIMIT,
        "The trace ends at the size limit on %s. What followed is not shown: raise CODA_TRACE_LIMIT.");
    return warnings;
  }

  /** How many events the logs store. */
  public long events() {
    return logs.values().stream().mapToLong(log -> log.index().events()).sum();
  }

  /** The last time. Before the first run it lacks what shifts add. */
  public long duration() {
    return duration;
  }

  /** After a run: the sends, ended receives and parts of collectives whose partner is not there. */
  public long unmatched() {
    return unmatched;
  }

  /** After a run: how many events were moved forward, since they came before their cause. */
  public long shifted() {
    return shifted;
  }

  public long largestShift() {
    return largestShift;
  }

  /** Visits all events. Each run has the same ids and times. */
  public void run(TraceVisitor visitor) throws IOException {
    WalkOrder schedule = new WalkOrder(ranks(), visitor);
    for (UnifiedLog log : logs.values()) {
      schedule.add(new RankWalk(schedule, log, new RankClock(log.index().clockReadings(), origin)));
    }
    schedule.run();
    duration = schedule.latest;
    unmatched = schedule.unmatched;
    shifted = schedule.shifted;
    largestShift = schedule.largestShift;
  }

  private int[] unify(CallPaths own) {
    int[] regions = own.regions().stream().mapToInt(this::unify).toArray();
    int[] ids = new int[own.size()];
    for (int path = 1; path < ids.length; path++) {
      ids[path] =
          paths.child(ids[own.parent(path)], regions[own.regionId(path)], own.parameters(path));
    }
    return ids;
  }

  private int unify(RegionDef region) {
    int id = paths.define(region);
    if (!paths.regionById(id).equals(region)) {
      paths.redefine(SortedRegions.merge(paths.regionById(id), region));
    }
    return id;
  }

  private TracedCommunicator unify(
      CommunicatorGroup group, Map<GroupKey, TracedCommunicator> known) {
    int[] members =
        IntStream.range(0, group.isWorld() ? 0 : group.size()).map(group::worldRank).toArray();
    return known.computeIfAbsent(
        new GroupKey(group.context(), IntBuffer.wrap(members)),
        key -> {
          TracedCommunicator added = new TracedCommunicator(communicators.size(), group);
          communicators.add(added);
          return added;
        });
  }

  private void warn(List<String> warnings, LogEnd cause, String sentence) {
    int[] ranks = IntStream.range(0, ranks()).filter(rank -> end(rank) == cause).toArray();
    if (ranks.length > 0) {
      String named =
          Arrays.stream(ranks)
              .limit(RANKS_NAMED)
              .mapToObj(Integer::toString)
              .collect(Collectors.joining(", "));
      String more =
          ranks.length > RANKS_NAMED ? " and " + (ranks.length - RANKS_NAMED) + " more" : "";
      warnings.add(sentence.formatted((ranks.length == 1 ? "rank " : "ranks ") + named + more));
    }
  }
}
