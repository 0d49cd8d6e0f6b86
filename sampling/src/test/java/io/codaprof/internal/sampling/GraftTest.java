package io.codaprof.internal.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.ThreadProfile;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.record.Estimator;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.TreeReading;
import io.codaprof.internal.settings.Settings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

/** Places made-up samples in a real tree, on a sampler that is never started. */
class GraftTest {
  private static final long SAMPLE_NANOS = 1000;

  private final JvmSampler sampler = new JvmSampler(SAMPLE_NANOS, true, false);
  private final RankEstimator rank = new RankEstimator(sampler);
  private final List<ThreadProfile> threads = new ArrayList<>();
  private final List<StackSample> samples = new ArrayList<>();
  private final Measurement measurement;
  private CallPaths paths;

  /** Exclusive and inclusive seconds, visits and samples. */
  private record Cell(double own, double all, long visits, long samples) {}

  GraftTest() {
    Estimator unstarted =
        new Estimator() {
          @Override
          public List<MetricDef> metrics() {
            return rank.metrics();
          }

          @Override
          public void addTo(TreeReading tree, Recorder recorder, boolean initial) {
            rank.addTo(tree, recorder, initial);
          }
        };
    measurement =
        new Measurement(
            Settings.defaults(),
            (strategy, metrics, tree, clustering) -> keep(metrics, tree),
            new EventRegistry(),
            unstarted);
    rank.recorders = measurement.recorders();
    sampler.ranks.add(rank);
  }

  private Accumulator keep(List<MetricDef> metrics, CallPaths tree) {
    paths = tree;
    threads.clear();
    return new Accumulator() {
      @Override
      public void add(ThreadProfile thread) {
        threads.add(thread);
      }

      @Override
      public Accumulator copy() {
        throw new UnsupportedOperationException();
      }

      @Override
      public long cells() {
        return 0;
      }

      @Override
      public List<MetricDef> metrics() {
        return metrics;
      }

      @Override
      public List<ProfileLocation> locations() {
        return List.of();
      }
    };
  }

  private Node enter(String method) {
    RegionDef region =
        new RegionDef("compiler", method, "()V", "function", "A.java", 1, 1, Map.of());
    return measurement.recorders().current().enter(measurement.regions().define(region));
  }

  private void sample(long thread, String words) {
    MethodFrame[] stack = ChainTest.stack(words);
    samples.add(
        new StackSample(
            System.nanoTime(),
            thread,
            "worker",
            new StackSample.Stack(stack, new int[stack.length], false),
            0));
  }

  /** Each sample of this thread comes with the time that it stands for. */
  private void run(int times, String words) {
    for (int i = 0; i < times; i++) {
      sample(ThreadRef.currentId(), words);
    }
    long start = System.nanoTime();
    while (System.nanoTime() - start < times * SAMPLE_NANOS) {
      Thread.onSpinWait();
    }
  }

  private Map<String, Cell> freeze(long nanosPerSample) {
    new SamplePlacement(sampler, nanosPerSample).place(samples);
    samples.clear();
    ProcessProfile profile = measurement.freeze();
    Map<String, Cell> cells = new TreeMap<>();
    for (ThreadProfile thread : threads) {
      LocationValues values = thread.values();
      double[] inclusive = new double[paths.size()];
      for (int cell = values.size() - 1; cell > 0; cell--) {
        int path = values.path(cell);
        double own = values.column(1).getDouble(cell);
        inclusive[path] += own;
        inclusive[paths.parent(path)] += inclusive[path];
        cells.put(
            name(path),
            new Cell(
                own,
                inclusive[path],
                values.column(0).getLong(cell),
                values.column(MetricDef.indexOf(profile.metrics(), "samples")).getLong(cell)));
      }
    }
    return cells;
  }

  private String name(int path) {
    String own = (Inferred.is(paths.region(path)) ? "~" : "") + paths.region(path).name();
    return paths.parent(path) == CallPaths.ROOT ? own : name(paths.parent(path)) + " " + own;
  }

  @Test
  void countedMethodsShareTheTimeOfTheirTimedCallerByTicks() {
    Recorder recorder = measurement.recorders().current();
    Node caller = enter("A.caller");
    Node outer = enter("A.outer");
    Node inner = enter("A.inner");
    inner.close();
    outer.close();
    long timed = System.nanoTime() - caller.lastEvent();
    recorder.count(outer.region);
    recorder.count(inner.region);
    while (System.nanoTime() - caller.lastEvent() < 10 * timed) {
      Thread.onSpinWait();
    }
    inner.close();
    outer.close();
    caller.close();
    double whole = freeze(SAMPLE_NANOS).get("A.caller").all();
    Map.of(caller, 20, outer, 30, inner, 50)
        .forEach(
            (node, ticks) -> {
              NodeEstimates ticked = ThreadEstimates.of(recorder).of(node);
              ticked.ticks = ticks;
              ticked.activeNanos = ticks * SAMPLE_NANOS;
            });

    Map<String, Cell> cells = freeze(SAMPLE_NANOS);

    assertThat(cells.get("A.caller").all()).isCloseTo(whole, within(1e-12));
    assertThat(cells.get("A.caller A.outer").own()).isCloseTo(0.3 * whole, within(1e-8));
    assertThat(cells.get("A.caller A.outer A.inner").own()).isCloseTo(0.5 * whole, within(1e-8));
    assertThat(cells.get("A.caller A.outer A.inner").visits()).isEqualTo(2);
  }

  @Test
  void aMethodIsInferredOnceItIsNoLongerTimed() {
    Node main = enter("A.main");
    Node timed = enter("A.solve");
    run(5000, "A.main A.solve java.lang.Math.pow");
    timed.close();
    run(20_000, "A.main A.solve");
    main.close();
    Map<String, Cell> cells = freeze(SAMPLE_NANOS);
    assertThat(cells)
        .containsOnlyKeys(
            "A.main", "A.main A.solve", "A.main A.solve ~java.lang.Math.pow", "A.main ~A.solve");
    assertThat(cells.get("A.main ~A.solve").samples()).isEqualTo(20_000);
    assertThat(cells.get("A.main ~A.solve").visits()).isZero();
    assertThat(cells.get("A.main ~A.solve").own()).isCloseTo(0.02, within(1e-6));
  }

  @Test
  void aThreadWithoutARecorderGetsOneUnlessItsSamplesMayBeChance() {
    for (int i = 0; i < 3; i++) {
      sample(1_000_001, "java.lang.Thread.run A.cell");
    }
    sample(1_000_002, "java.lang.Thread.run A.rare");
    Map<String, Cell> cells = freeze(1_000_000);
    assertThat(cells).containsOnlyKeys("THREADS", "THREADS ~A.cell");
    assertThat(cells.get("THREADS").all()).isCloseTo(0.003, within(1e-9));
  }

  /**
   * A step enters a method, leaves one, or takes a sample in unmeasured ones. Samples may claim far
   * too much time.
   */
  @Property(tries = 200, seed = "16")
  void measuredTimesAndVisitsStayExactAndNoTimeIsNegative(
      @ForAll @Size(max = 60) List<@IntRange(max = 7) Integer> steps,
      @ForAll @IntRange(min = 1, max = 1_000_000) int nanosPerSample) {
    GraftTest test = new GraftTest();
    Deque<Node> open = new ArrayDeque<>(List.of(test.enter("A.main")));
    String stack = "A.main";
    for (int step : steps) {
      if (step < 2) {
        open.push(test.enter("A.m" + step));
        stack += " A.m" + step;
      } else if (step < 4 && open.size() > 1) {
        open.pop().close();
        stack = stack.substring(0, stack.lastIndexOf(' '));
      } else {
        test.run(3, stack + " B.outer B.inner" + step);
      }
    }
    open.forEach(Node::close);
    List<StackSample> taken = List.copyOf(test.samples);
    test.samples.clear();
    Map<String, Cell> before = test.freeze(nanosPerSample);
    test.samples.addAll(taken);
    Map<String, Cell> after = test.freeze(nanosPerSample);

    assertThat(after.values()).allMatch(cell -> cell.own() >= 0);
    assertThat(after.values().stream().mapToLong(Cell::samples).sum()).isEqualTo(taken.size());
    before.forEach(
        (path, cell) -> {
          assertThat(after.get(path).all()).isCloseTo(cell.all(), within(1e-9));
          assertThat(after.get(path).visits()).isEqualTo(cell.visits());
        });
  }
}
