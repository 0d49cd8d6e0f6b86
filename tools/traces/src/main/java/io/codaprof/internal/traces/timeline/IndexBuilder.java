package io.codaprof.internal.traces.timeline;

import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.walk.MessageReceive;
import io.codaprof.internal.trace.walk.MessageSend;
import io.codaprof.internal.trace.walk.TraceVisitor;
import io.codaprof.internal.trace.walk.TraceWalk;
import io.codaprof.internal.trace.walk.TracedThread;
import io.codaprof.internal.traces.analyze.CriticalPath;
import io.codaprof.internal.traces.timeline.IndexContents.RankTrees;
import io.codaprof.internal.traces.timeline.IndexContents.ThreadTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns the walk into the index's trees. Its memory follows the threads, not the events. */
final class IndexBuilder implements TraceVisitor {
  private static final int EVENTS_PER_REPORT = 1 << 14;

  private final class RankWriters {
    final List<ThreadWriters> threads = new ArrayList<>();
    final TrackWriter pauses = new TrackWriter(out, scratch);
    final TrackWriter critical = new TrackWriter(out, scratch);
    final IndexTreeWriter sent = new IndexTreeWriter(out, null);
    final IndexTreeWriter received = new IndexTreeWriter(out, null);
  }

  private final class ThreadWriters {
    final TrackWriter calls = new TrackWriter(out, scratch);
    final TrackWriter flushes = new TrackWriter(out, scratch);
    final TrackWriter critical = new TrackWriter(out, scratch);

    /** Whether the current stretch began with a visit. */
    boolean visiting;

    int levels;
  }

  private final TraceWalk walk;
  private final IndexWriter out;
  private final Progress progress;
  private final List<Outline.Call> paths = new ArrayList<>();

  /** Where a further thread stands while it runs no measured code. */
  private final BitSet outside = new BitSet();

  private final int[] activities;
  private final int[] depths;
  private final PathTimes scratch;
  private final List<RankWriters> ranks = new ArrayList<>();
  private final List<ThreadWriters> threads = new ArrayList<>();
  private long events;

  IndexBuilder(TraceWalk walk, IndexWriter out, Progress progress) {
    this.walk = walk;
    this.out = out;
    this.progress = progress;
    describe(walk.paths());
    activities = TimelineIndex.activitiesOf(paths);
    depths = paths.stream().mapToInt(Outline.Call::depth).toArray();
    scratch = new PathTimes(paths.size());
  }

  IndexContents build(Trace trace, Path scratchDirectory, String logs) throws IOException {
    for (int rank = 0; rank < walk.ranks(); rank++) {
      ranks.add(new RankWriters());
    }
    for (TracedThread thread : walk.threads()) {
      threads.add(new ThreadWriters());
      ranks.get(thread.rank()).threads.add(threads.get(thread.index()));
    }
    walk.run(this);
    CriticalPath.follow(trace, scratchDirectory, this::critical);

    List<RankTrees> rankTrees = new ArrayList<>();
    List<String> endings = new ArrayList<>();
    for (RankWriters rank : ranks) {
      endings.add(ending(rankTrees.size()));
      rankTrees.add(
          new RankTrees(
              rank.pauses.finish(),
              rank.critical.finish(),
              rank.sent.finish(),
              rank.received.finish()));
    }
    List<ThreadTrees> threadTrees = new ArrayList<>();
    List<Outline.Lane> lanes = new ArrayList<>();
    for (TracedThread thread : walk.threads()) {
      ThreadWriters own = threads.get(thread.index());
      lanes.add(new Outline.Lane(thread.rank(), thread.number(), thread.name(), own.levels));
      threadTrees.add(
          new ThreadTrees(own.calls.finish(), own.flushes.finish(), own.critical.finish()));
    }
    Outline outline = new Outline(walk.duration() + 1, walk.warnings(), endings, lanes, paths);
    return new IndexContents(logs, outline, rankTrees, threadTrees);
  }

  @Override
  public void enter(TracedThread thread, int path, long time) throws IOException {
    endStretch(thread, time, true);
  }

  @Override
  public void resume(TracedThread thread, int path, long time) throws IOException {
    endStretch(thread, time, false);
  }

  @Override
  public void leave(TracedThread thread, int path, long time) throws IOException {
    endStretch(thread, time, false);
  }

  @Override
  public void threadEnd(TracedThread thread, long time) throws IOException {
    endStretch(thread, time, false);
  }

  @Override
  public void receiveEnd(TracedThread thread, MessageReceive receive, long time)
      throws IOException {
    MessageSend send = receive.send();
    if (send != null) {
      Picture.Arrow arrow =
          new Picture.Arrow(
              send.thread().index(),
              send.time(),
              thread.index(),
              Math.max(send.time(), time),
              send.bytes());
      MessageTree.add(ranks.get(send.thread().rank()).sent, arrow);
      MessageTree.add(ranks.get(thread.rank()).received, arrow);
    }
  }

  @Override
  public void pause(int rank, long start, long end, String cause) throws IOException {
    ranks.get(rank).pauses.mark(start, end);
  }

  @Override
  public void flush(TracedThread thread, long start, long end) throws IOException {
    threads.get(thread.index()).flushes.mark(start, end);
  }

  private void critical(int rank, int thread, long from, long to) throws IOException {
    RankWriters own = ranks.get(rank);
    own.critical.mark(IndexContents.MIRROR - to, IndexContents.MIRROR - from);
    own.threads.get(thread).critical.mark(IndexContents.MIRROR - to, IndexContents.MIRROR - from);
  }

  private void endStretch(TracedThread thread, long time, boolean nextIsVisit) throws IOException {
    ThreadWriters own = threads.get(thread.index());
    int path = thread.path();
    if (!outside.get(path) && (own.visiting || time > thread.time())) {
      own.calls.add(path, activities[path], thread.time(), time, own.visiting);
      own.levels = Math.max(own.levels, depths[path] + 1);
    }
    own.visiting = nextIsVisit;
    if (++events % EVENTS_PER_REPORT == 0) {
      // The walk for the critical path follows, and is the quicker one.
      progress.at(events, walk.events() * 4 / 3);
    }
  }

  private void describe(CallPaths all) {
    Map<RegionDef.Key, Integer> regions = new HashMap<>();
    for (int path = 0; path < all.size(); path++) {
      RegionDef region = all.region(path);
      int parent = path == 0 ? -1 : all.parent(path);
      outside.set(path, region.key().equals(RegionDef.THREADS.key()));
      paths.add(
          new Outline.Call(
              parent,
              parent < 0 || outside.get(path) ? -1 : paths.get(parent).depth() + 1,
              regions.computeIfAbsent(region.key(), unused -> regions.size()),
              region.name(),
              region.name() + region.descriptor(),
              all.parameters(path).stream().map(each -> List.of(each.key(), each.value())).toList(),
              Activity.of(region).name().toLowerCase(Locale.ROOT)));
    }
  }

  private String ending(int rank) {
    return switch (walk.end(rank)) {
      case FINALIZED -> "";
      case SIZE_LIMIT -> "size limit";
      case CUT_SHORT -> "cut short";
      case MISSING -> "no log";
    };
  }
}
