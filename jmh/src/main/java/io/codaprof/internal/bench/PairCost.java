package io.codaprof.internal.bench;

import io.codaprof.internal.bench.Workload.Probe;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What one measured call costs, as a multiple of the two clock reads that it cannot do without. */
final class PairCost {
  private static final double TARGET = 1.2;
  private static final double COUNTED_TARGET = 0.3;
  private static final double OFF_TARGET = 0.05;
  private static final double TRACED_TARGET = 1.6;
  private static final String AGENT_OPTIONS = "=throttle=off,include=Calls.leaf*,Calls.descend";
  private static final String LIBRARIES = System.getProperty("java.class.path");

  private final Checkout checkout;
  private final Path scratch;
  private final String agent;
  private final List<Case> cases = new ArrayList<>();
  private final List<String> common = new ArrayList<>();
  private Path java = Path.of(System.getProperty("java.home"), "bin", "java");

  private PairCost(Checkout checkout) {
    this.checkout = checkout;
    scratch = checkout.scratch();
    agent = "-javaagent:" + checkout.codaJar() + AGENT_OPTIONS;
    common.addAll(List.of("-Dcoda.summary=off", "-Dcoda.experiment_directory=" + scratch));
  }

  /** One line of a table, with a sample from each fork. */
  private record Case(
      String label,
      Path java,
      Path classes,
      int threads,
      List<String> flags,
      List<Double> samples,
      List<Double> allocations) {
    double nanos() {
      return Statistics.median(samples);
    }
  }

  static void run(Checkout checkout, boolean quick) throws Exception {
    new PairCost(checkout).compare(quick ? 1 : 5);
  }

  static void traced(Checkout checkout, boolean quick) throws Exception {
    new PairCost(checkout).compareTraced(quick ? 1 : 5);
  }

  private void compareTraced(int forks) throws IOException, RunnerException {
    String traced = agent + ",trace=on";
    String wallOnly = traced + ",trace_work=off";
    Case floor = add("Two clock reads", one(Probe.CLOCK), 1);
    Case untraced = add("Untraced", one(Probe.NONE), 1, agent);
    Case alone = add("Traced, without CPU work", one(Probe.NONE), 1, wallOnly);
    Case siblings = add("The same, 100 siblings", new Workload(Probe.NONE, 100, 1), 1, wallOnly);
    Case withWork = add("Traced, with CPU work", one(Probe.NONE), 1, traced);
    sampleInTurn(forks);
    print(floor, floor, null);
    print(untraced, floor, null);
    print(alone, floor, TRACED_TARGET * floor.nanos());
    print(siblings, floor, TRACED_TARGET * floor.nanos());
    print(withWork, floor, null);
  }

  /** One fork of each in turn, so that a drift of the machine touches all alike. */
  private void sampleInTurn(int forks) throws RunnerException {
    for (int fork = 0; fork < forks; fork++) {
      for (Case each : cases) {
        sample(each);
      }
    }
    System.out.println(
        "| Call | ns | Least to most | Two clock reads | Bytes | Target |\n|---|---|---|---|---|---|");
  }

  static void sideBySide(SideBySide table) throws Exception {
    compareRow(table, "Two clock reads, which shows the noise", one(Probe.CLOCK), 1);
    compareRow(table, "API, scope", one(Probe.SCOPE), 1);
    compareRow(table, "API, `enter()` and `exit()`", one(Probe.ENTER_EXIT), 1);
    compareRow(table, "API, entity", one(Probe.ENTITY), 1);
    compareRow(table, "Agent", one(Probe.NONE), 1);
    compareRow(table, "Agent, 100 siblings", new Workload(Probe.NONE, 100, 1), 1);
    compareRow(table, "Agent, depth 50", new Workload(Probe.NONE, 1, 50), 1);
    compareRow(table, "Agent, two threads", one(Probe.NONE), 2);
  }

  private static void compareRow(SideBySide table, String label, Workload workload, int threads)
      throws Exception {
    table.printRow(label, "ns", checkout -> new PairCost(checkout).once(workload, threads));
  }

  private double once(Workload workload, int threads) throws IOException, RunnerException {
    Case each =
        workload.probe() == Probe.NONE
            ? add("", workload, threads, agent)
            : add("", workload, threads);
    sample(each);
    return each.nanos();
  }

  private void compare(int forks) throws IOException, InterruptedException, RunnerException {
    Case floor = add("Two clock reads", one(Probe.CLOCK), 1);
    List<Case> alone = new ArrayList<>();
    alone.add(add("API, scope", one(Probe.SCOPE), 1));
    alone.add(add("API, `enter()` and `exit()`", one(Probe.ENTER_EXIT), 1));
    alone.add(add("API, entity", one(Probe.ENTITY), 1));
    alone.add(add("API, 100 siblings", new Workload(Probe.SCOPE, 100, 1), 1));
    alone.add(add("API, depth 50", new Workload(Probe.SCOPE, 1, 50), 1));
    alone.add(add("Agent", one(Probe.NONE), 1, agent));
    alone.add(add("Agent, 100 siblings", new Workload(Probe.NONE, 100, 1), 1, agent));
    alone.add(add("Agent, depth 50", new Workload(Probe.NONE, 1, 50), 1, agent));
    String counting = agent.replace("throttle=off", "throttle=count");
    List<Case> counted =
        List.of(
            add("Agent, counted", one(Probe.NONE), 1, counting),
            add("Agent, counted, 100 siblings", new Workload(Probe.NONE, 100, 1), 1, counting));
    List<Case> off =
        List.of(
            add("API, off", one(Probe.SCOPE), 1, "-Dcoda.enable=off"),
            add("API, entity, off, with the agent", one(Probe.ENTITY), 1, agent + ",enable=off"));
    Case idleCounter = add("Counter that nobody listens to", one(Probe.IDLE_COUNTER), 1);
    Case floorOfTwo = add("Two clock reads, two threads", one(Probe.CLOCK), 2);
    Case apiOnTwo = add("API, two threads", one(Probe.SCOPE), 2);
    Case agentOnTwo = add("Agent, two threads", one(Probe.NONE), 2, agent);

    java = Checkout.jdk25().resolve("bin/java");
    common.addAll(List.of("--sun-misc-unsafe-memory-access=allow", "-Xlog:jfr+startup=off"));
    Case floor25 = add("JDK 25: two clock reads", one(Probe.CLOCK), 1);
    Case agent25 = add("JDK 25: agent", one(Probe.NONE), 1, agent);
    String recording = "-XX:StartFlightRecording:method-timing=Calls::leaf0";
    Case jfr = add("JDK 25: JFR method timing", one(Probe.NONE), 1, recording);
    String tracing = AsyncProfilerFlag.of(scratch, "trace=Calls.leaf0");
    Case async = add("JDK 25: async-profiler 4.6 tracing", one(Probe.NONE), 1, tracing);

    sampleInTurn(forks);
    print(floor, floor, null);
    alone.forEach(each -> print(each, floor, TARGET * floor.nanos()));
    // These read no clock, so they cannot be too fast.
    counted.forEach(each -> printRow(each, floor, COUNTED_TARGET * floor.nanos()));
    off.forEach(each -> printRow(each, floor, OFF_TARGET * floor.nanos()));
    printRow(idleCounter, floor, null);
    print(floorOfTwo, floorOfTwo, null);
    print(apiOnTwo, floorOfTwo, TARGET * floorOfTwo.nanos());
    print(agentOnTwo, floorOfTwo, TARGET * floorOfTwo.nanos());
    print(floor25, floor25, null);
    print(agent25, floor25, Math.min(jfr.nanos(), TARGET * floor25.nanos()));
    print(jfr, floor25, null);
    print(async, floor25, null);
  }

  private static Workload one(Probe probe) {
    return new Workload(probe, 1, 1);
  }

  private Case add(String label, Workload workload, int threads, String... flags)
      throws IOException {
    List<String> all = new ArrayList<>(List.of(flags));
    all.addAll(common);
    Path classes = workload.compile(scratch);
    cases.add(new Case(label, java, classes, threads, all, new ArrayList<>(), new ArrayList<>()));
    return cases.get(cases.size() - 1);
  }

  private void sample(Case each) throws RunnerException {
    // JMH gives its forks this property as their class path, and has no option for another.
    System.setProperty("java.class.path", checkout.codaJar() + File.pathSeparator + LIBRARIES);
    RunResult result =
        new Runner(
                new OptionsBuilder()
                    .include(EnterExit.class.getName())
                    .param("classes", each.classes().toString())
                    .jvm(each.java().toString())
                    .jvmArgs(each.flags().toArray(String[]::new))
                    .threads(each.threads())
                    .forks(1)
                    .warmupIterations(2)
                    .warmupTime(TimeValue.milliseconds(300))
                    .measurementIterations(2)
                    .measurementTime(TimeValue.milliseconds(250))
                    .addProfiler(GCProfiler.class)
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .runSingle();
    Result<?> allocation = result.getSecondaryResults().get("gc.alloc.rate.norm");
    each.samples().add(result.getPrimaryResult().getScore());
    each.allocations().add(allocation == null ? Double.NaN : allocation.getScore());
  }

  private static void print(Case each, Case floor, @Nullable Double limit) {
    // JFR reads the processor's counter directly, which is cheaper than System.nanoTime.
    if (each.nanos() < floor.nanos() / 4) {
      throw new IllegalStateException(each.label() + " is too fast to have timed the calls");
    }
    printRow(each, floor, limit);
  }

  private static void printRow(Case each, Case floor, @Nullable Double limit) {
    double bytes = Statistics.median(each.allocations());
    System.out.printf(
        "| %s | %.1f | %.1f to %.1f | %.2f | %.1f | %s |%n",
        each.label(),
        each.nanos(),
        Collections.min(each.samples()),
        Collections.max(each.samples()),
        each.nanos() / floor.nanos(),
        bytes,
        limit == null ? "" : each.nanos() <= limit && bytes < 0.05 ? "met" : "missed");
  }
}
