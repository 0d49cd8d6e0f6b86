package io.codaprof.internal.sampling;

import io.codaprof.internal.ProgramThreads;
import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.profile.TimeClass;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Puts the samples of one drain below the nodes in which they were taken. */
final class SamplePlacement {
  /**
   * A thread without a recorder gets one from this many samples on, so that chance adds no threads.
   */
  private static final int SAMPLES_TO_ADOPT = 3;

  /** Steps of this size cover the range from 0 to 1 more evenly than random numbers do. */
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  private record Candidate(
      RankEstimator rank, @Nullable Recorder recorder, @Nullable Node node, double weight) {}

  /** Loads what the first sample needs, while the program has not yet filled the heap. */
  static void loadClasses() {
    Class<?>[] unused = {Candidate.class, StackMatch.class};
  }

  private final JvmSampler sampler;
  private final List<RankEstimator> ranks;
  private final long nanosPerSample;
  private final long now = System.nanoTime();
  private final Map<RankEstimator, RegionFrames> regionFrames = new HashMap<>();
  private final Map<Long, Integer> samplesOfThread = new HashMap<>();
  private final List<Pauses.Allocation> allocations = new ArrayList<>();

  /** By rank, how often the threads that are only its own were in each method. */
  private final Map<RankEstimator, Map<String, Integer>> seen = new HashMap<>();

  private @Nullable Map<Long, Thread> alive;
  private boolean anyFolded;
  private double choice = ThreadLocalRandom.current().nextDouble();

  SamplePlacement(JvmSampler sampler, long nanosPerSample) {
    this.sampler = sampler;
    this.nanosPerSample = nanosPerSample;
    ranks = List.copyOf(sampler.ranks);
    for (RankEstimator rank : ranks) {
      regionFrames.put(rank, new RegionFrames(rank.recorders.context.regions));
      seen.put(rank, new HashMap<>());
      anyFolded |= rank.recorders.takeAnyFolded();
    }
  }

  /** Returns the allocations among them, in the order of time. */
  List<Pauses.Allocation> place(List<StackSample> samples) {
    for (StackSample sample : samples) {
      if (sample.bytes() == 0 && isOfProgram(sample)) {
        samplesOfThread.put(sample.thread(), samplesOfThread.getOrDefault(sample.thread(), 0) + 1);
      }
    }
    // Those of shared threads last, since the others tell which rank was running what.
    for (StackSample sample : samples) {
      if (!isShared(sample)) {
        place(sample, false);
      }
    }
    for (StackSample sample : samples) {
      if (isShared(sample)) {
        place(sample, true);
      }
    }
    Collections.sort(allocations);
    return allocations;
  }

  /** Without the agent, the JVM may have ranks with copies of Coda of their own. */
  private boolean mayShareJvm() {
    return ranks.size() > 1 || !sampler.hasAgent;
  }

  private boolean isShared(StackSample sample) {
    return mayShareJvm() && sample.threadName().startsWith("ForkJoinPool.commonPool");
  }

  private void place(StackSample sample, boolean shared) {
    MethodFrame[] stack = sample.stack().frames();
    int matched = 0;
    List<Candidate> candidates = new ArrayList<>();
    for (RankEstimator rank : ranks) {
      Recorder recorder = rank.recorders.find(sample.thread());
      if (recorder == null || stack.length == 0) {
        continue;
      }
      StackMatch match =
          new StackMatch(
              recorder, Objects.requireNonNull(regionFrames.get(rank)), stack, sample.time());
      if (match.matched > matched) {
        matched = match.matched;
        candidates.clear();
      }
      for (int i = 0; match.matched == matched && i < match.nodes.size(); i++) {
        Node node = match.nodes.get(i);
        candidates.add(
            new Candidate(
                rank,
                recorder,
                node,
                match.nodes.size() == 1 && !shared ? 1 : weightOf(rank, recorder, node)));
      }
    }
    if (matched == 0 && (candidates.isEmpty() || (shared && allAreRoots(candidates)))) {
      candidates = outsideRegions(sample, shared, candidates);
    }
    Candidate chosen = choose(candidates);
    if (chosen != null && chosen.rank.recorders.context.pauses.test(sample.time())) {
      chosen = null;
    }
    Recorder recorder =
        chosen == null
            ? null
            : chosen.recorder != null ? chosen.recorder : adopt(chosen.rank, sample);
    if (chosen == null || recorder == null || sample.threadName().startsWith("coda-")) {
      addAllocation(sample, null, null);
    } else {
      add(
          sample,
          chosen.rank,
          recorder,
          chosen.node != null ? chosen.node : recorder.node(0),
          matched,
          shared);
    }
  }

  private void add(
      StackSample sample,
      RankEstimator rank,
      Recorder recorder,
      Node node,
      int matched,
      boolean shared) {
    MethodFrame[] stack = sample.stack().frames();
    Chain chain = new Chain(stack, matched, rank.recorders.context.regions.classOf(node.region));
    boolean unmarkedMpi = chain.mpiCall != null;
    if (unmarkedMpi && sampler.hasAgent) {
      // A local query such as Rank(), which has no probe and waits for nobody.
      chain.methods.add(Objects.requireNonNull(chain.mpiCall));
      chain.mpiCall = null;
    }
    ThreadEstimates thread = ThreadEstimates.of(recorder);
    synchronized (thread) {
      thread.allocationSamples += sample.bytes() > 0 ? 1 : 0;
      thread.sampledBytes += sample.bytes();
      // Without the agent the ticker's stacks give the time in MPI, on the CPU or not.
      boolean skipped =
          chain.foreign
              || (sample.bytes() == 0 && chain.mpiCall != null)
              || (node.id == 0 && !rank.recorders.isInitial(recorder) && !isOfProgram(sample));
      NodeEstimates estimates = skipped ? null : thread.of(node);
      StackBranch end = estimates == null ? null : thread.endOf(estimates, chain);
      addAllocation(sample, thread, end);
      if (end == null) {
        return;
      }
      recorder.hasSamples = true;
      if (sample.bytes() > 0) {
        end.allocatedBytes += sample.bytes();
        return;
      }
      end.stacks++;
      end.cpuNanos += nanosPerSample;
      end.interpretedNanos +=
          sample.stack().interpreted() && chain.cause == null ? nanosPerSample : 0;
    }
    if (chain.lastOfProgram >= 0
        && chain.cause == null
        && rank.recorders.context.regions.classOf(node.region) != TimeClass.MPI) {
      int line = sample.stack().lines()[chain.lastOfProgram];
      if (line > 0) {
        rank.lines.add(stack[chain.lastOfProgram], line, nanosPerSample);
      }
      if (!shared && mayShareJvm()) {
        Map<String, Integer> counts = Objects.requireNonNull(seen.get(rank));
        counts.put(
            stack[chain.lastOfProgram].name,
            counts.getOrDefault(stack[chain.lastOfProgram].name, 0) + 1);
      }
    }
  }

  private void addAllocation(
      StackSample sample, @Nullable ThreadEstimates thread, @Nullable StackBranch end) {
    if (sample.bytes() > 0) {
      allocations.add(new Pauses.Allocation(sample.time(), sample.bytes(), thread, end));
    }
  }

  /** How much of its time the thread has run in the node itself. */
  private double weightOf(RankEstimator rank, Recorder recorder, Node node) {
    ThreadEstimates thread = ThreadEstimates.of(recorder);
    synchronized (thread) {
      NodeEstimates ticked = thread.nodes.get(node);
      boolean works =
          node.id != 0
              && rank.recorders.context.regions.classOf(node.region) == TimeClass.COMPUTATION;
      if (!works) {
        return ticked == null ? 1 : ticked.activeNanos + 1.0;
      }
      double active =
          ticked == null || ticked.ticks < Graft.ENOUGH_TICKS
              ? 1
              : (double) ticked.activeNanos
                  / (ticked.activeNanos + ticked.blockedNanos + ticked.waitingNanos);
      return Math.max(1, active * node.ownNanos(now));
    }
  }

  private static boolean allAreRoots(List<Candidate> candidates) {
    for (Candidate each : candidates) {
      if (each.node != null && each.node.id != 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * The ranks that a thread outside every region may be serving. The thread that starts a parallel
   * stream takes part in it, so the common pool's work goes to the ranks that run the same method.
   */
  private List<Candidate> outsideRegions(
      StackSample sample, boolean shared, List<Candidate> withRecorder) {
    List<Candidate> candidates = new ArrayList<>();
    if (!isOfProgram(sample)) {
      return candidates;
    }
    Chain chain = new Chain(sample.stack().frames(), 0, TimeClass.COMPUTATION);
    String method =
        chain.lastOfProgram < 0 ? "" : sample.stack().frames()[chain.lastOfProgram].name;
    boolean onlyRank = !mayShareJvm();
    Thread thread = shared || onlyRank ? null : alive().get(sample.thread());
    for (RankEstimator rank : ranks) {
      int weight =
          onlyRank
              ? 1
              : thread != null
                  ? rank.started(thread) ? 1 : 0
                  : Objects.requireNonNull(seen.get(rank)).getOrDefault(method, 0);
      if (weight > 0) {
        candidates.add(new Candidate(rank, rank.recorders.find(sample.thread()), null, weight));
      }
    }
    return candidates.isEmpty() ? withRecorder : candidates;
  }

  /**
   * Whether the thread runs code of the program, or a pool's task. A virtual thread's carrier does
   * not count.
   */
  private static boolean isOfProgram(StackSample sample) {
    boolean found = false;
    for (MethodFrame frame : sample.stack().frames()) {
      if (frame.type.equals("jdk.internal.vm.Continuation")
          || (!found
              && (frame.owner == MethodFrame.Owner.CODA
                  || frame.owner == MethodFrame.Owner.MPI_DEVICE))) {
        return false;
      }
      found |=
          frame.owner == MethodFrame.Owner.PROGRAM
              || frame.name.equals("java.util.concurrent.ForkJoinTask.doExec");
    }
    return found;
  }

  private @Nullable Recorder adopt(RankEstimator rank, StackSample sample) {
    if (samplesOfThread.getOrDefault(sample.thread(), 0) < SAMPLES_TO_ADOPT) {
      return null;
    }
    Thread thread = alive().get(sample.thread());
    for (RankEstimator each : ranks) {
      anyFolded |= each.recorders.takeAnyFolded();
    }
    // An ended thread may have had a recorder, whose time must not count twice.
    return thread == null && anyFolded
        ? null
        : rank.recorders.adopt(
            thread != null
                ? new ThreadRef(thread)
                : new ThreadRef(sample.thread(), sample.threadName()));
  }

  private Map<Long, Thread> alive() {
    if (alive == null) {
      alive = new HashMap<>();
      for (Thread thread : ProgramThreads.all()) {
        alive.put(ThreadRef.idOf(thread), thread);
      }
    }
    return alive;
  }

  private @Nullable Candidate choose(List<Candidate> candidates) {
    if (candidates.size() <= 1) {
      return candidates.isEmpty() ? null : candidates.get(0);
    }
    double total = 0;
    for (Candidate each : candidates) {
      total += each.weight;
    }
    choice = (choice + GOLDEN_RATIO) % 1;
    double left = choice * total;
    for (Candidate each : candidates) {
      left -= each.weight;
      if (left < 0) {
        return each;
      }
    }
    return candidates.get(0);
  }
}
