package io.codaprof.internal.mpj;

import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.RegionTable;
import io.codaprof.internal.snapshot.ThreadPosition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One look at the threads of a rank. What it keeps is bounded, however many they are. */
final class ThreadSurvey {
  private static final int MOST_PLACES = 16;
  private static final int OUTER_REGIONS = 6;
  private static final int INNER_REGIONS = 18;
  private static final int LONGEST_NAME = 160;

  /** Taking a stack stops the JVM for a moment. */
  private static final int MOST_STACKS = 128;

  private final RegionTable regions;
  private final boolean probed;
  private final Map<String, ThreadPosition> places = new LinkedHashMap<>();
  private int stacks;
  private int omitted;
  private String busy = "";

  /** Where MPI has no probes, the stack tells which call a thread is in. */
  ThreadSurvey(RegionTable regions, boolean probed) {
    this.regions = regions;
    this.probed = probed;
  }

  /** Adds a thread with its current node, if it has a recorder, and the call that it is in. */
  void add(Thread thread, @Nullable Node node, @Nullable PendingCall call) {
    List<String> path = node == null ? new ArrayList<>() : pathTo(node);
    long millis =
        node == null || path.isEmpty() ? ThreadPosition.UNKNOWN : millisSince(node.lastEvent());
    Thread.State state = LiveThreads.stateOf(thread);
    String region = call == null ? null : call.region();
    boolean blocked = false;
    if (call != null) {
      millis = millisSince(call.sinceNanos());
      blocked = !call.awaited().isEmpty() && (call.spins() || state != Thread.State.RUNNABLE);
      busyUnless(blocked, thread);
    } else if (busy.isEmpty() || !probed) {
      StackTraceElement[] stack =
          stacks++ < MOST_STACKS ? LiveThreads.stackOf(thread) : new StackTraceElement[0];
      String method = probed ? null : LiveThreads.mpiMethodIn(stack);
      busyUnless(method == null && LiveThreads.isIdle(state, stack), thread);
      region = method == null ? null : "MPI_" + method;
    }
    if (region != null && (path.isEmpty() || !path.get(path.size() - 1).equals(region))) {
      path.add(region);
      millis = call == null ? ThreadPosition.UNKNOWN : millis;
    }
    if (!path.isEmpty()) {
      keep(
          new ThreadPosition(
              nameOf(thread), 1, path, millis, blocked, call == null ? List.of() : call.awaited()),
          thread);
    }
  }

  List<ThreadPosition> places() {
    return new ArrayList<>(places.values());
  }

  int omitted() {
    return omitted;
  }

  /** The name of a thread that may yet communicate without being woken, or nothing. */
  String busy() {
    return busy;
  }

  private void keep(ThreadPosition position, Thread thread) {
    // Each thread in MPI has a peer of its own.
    String key =
        position.awaited().isEmpty() ? String.join("\n", position.path()) : "\0" + places.size();
    ThreadPosition alike = places.get(key);
    if (alike != null) {
      places.put(
          key,
          new ThreadPosition(
              alike.name(),
              alike.count() + 1,
              alike.path(),
              Math.min(alike.millis(), position.millis()),
              false,
              List.of()));
    } else if (places.size() < MOST_PLACES) {
      places.put(key, position);
    } else {
      omitted++;
      busyUnless(position.awaited().isEmpty(), thread);
    }
  }

  private void busyUnless(boolean waits, Thread thread) {
    busy = waits || !busy.isEmpty() ? busy : nameOf(thread);
  }

  private List<String> pathTo(Node innermost) {
    List<Node> open = new ArrayList<>();
    for (Node node = innermost; node.id > 0; node = node.caller()) {
      open.add(node);
    }
    List<String> path = new ArrayList<>();
    for (int i = open.size() - 1; i >= 0; i--) {
      if (i < INNER_REGIONS || i >= open.size() - OUTER_REGIONS) {
        path.add(cut(regions.get(open.get(i).region).name()));
      } else if (i == INNER_REGIONS) {
        path.add(ThreadPosition.GAP);
      }
    }
    return path;
  }

  private static long millisSince(long nanoTime) {
    return Math.max(0, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanoTime));
  }

  private static String nameOf(Thread thread) {
    return cut(thread.getName());
  }

  private static String cut(String name) {
    if (name.isEmpty()) {
      return "(unnamed)";
    }
    return name.length() <= LONGEST_NAME
        ? name
        : ThreadPosition.GAP + name.substring(name.length() - LONGEST_NAME);
  }
}
