package io.codaprof.internal.bench;

import io.codaprof.internal.bench.SyntheticLog.Program;
import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.machine.MachineFile;
import io.codaprof.internal.predict.replay.Replay;
import io.codaprof.internal.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** How fast the simulator replays logs, and whether its memory grows with their length. */
final class ReplayScale {
  private static final double TARGET_EVENTS_PER_SECOND = 1e6;
  private static final double TOLERATED_GROWTH = 1.05;
  private static final int FEW = 16;
  private static final int SOME = 256;
  private static final int MANY = 4096;

  /** Enough for each rank to pass the first block of its log. */
  private static final int SHORTEST_LOG = 2500;

  private static final String SIMPLE = "topology = \"simple\"";
  private static final String TORUS = "topology = \"torus\"\ndimensions = [16, 16, 16]";
  private static final String FAT_TREE = "topology = \"fat-tree\"\narity = 16\nlevels = 3";

  private final Path scratch;

  private ReplayScale(Path scratch) {
    this.scratch = scratch;
  }

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    LiveHeap.fork(ReplayScale.class, checkout.scratch(), quick);
  }

  public static void main(String[] args) throws IOException {
    ReplayScale benchmark = new ReplayScale(Path.of(args[0]));
    boolean quick = Boolean.parseBoolean(args[1]);
    int many = quick ? SOME : MANY;
    Trace halo = benchmark.write(Program.HALO, many, SHORTEST_LOG);
    Trace pipeline = benchmark.write(Program.PIPELINE, many, SHORTEST_LOG);

    System.out.println(
        "| Program | Ranks | Network | Events | Time | Events per second | Target |");
    System.out.println("|---|---|---|---|---|---|---|");
    for (Program program : Program.values()) {
      benchmark.time(program, benchmark.write(program, FEW, 100 * SHORTEST_LOG), SIMPLE, 3);
      benchmark.time(program, program == Program.HALO ? halo : pipeline, SIMPLE, 1);
    }
    Trace brief = benchmark.write(Program.HALO, many, SHORTEST_LOG / 10);
    benchmark.time(Program.HALO, brief, TORUS, 1);
    benchmark.time(Program.HALO, brief, FAT_TREE, 1);

    System.out.println("\n| Program | Ranks | Length | Events | Peak live heap | Target |");
    System.out.println("|---|---|---|---|---|---|");
    benchmark.weigh(Program.HALO, halo, 4);
    benchmark.weigh(Program.PIPELINE, pipeline, 4);
    for (Program program : quick ? new Program[0] : Program.values()) {
      benchmark.weigh(program, benchmark.write(program, SOME, SHORTEST_LOG), 16);
    }
  }

  private Trace write(Program program, int ranks, int eventsPerRank) throws IOException {
    Path directory = Files.createTempDirectory(scratch, "logs");
    return SyntheticLog.write(directory, program, ranks, eventsPerRank);
  }

  private Machine machine(String network) throws IOException {
    String text = "format = 1\noverhead = \"1 us\"\n[network]\n" + network;
    return MachineFile.read(Files.writeString(scratch.resolve("machine.toml"), text));
  }

  private void time(Program program, Trace trace, String network, int runs) throws IOException {
    Machine machine = machine(network);
    List<Double> times = new ArrayList<>();
    long events = 0;
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      events = Replay.run(trace, machine, scratch).events();
      times.add((System.nanoTime() - start) / 1e9);
    }
    double seconds = Statistics.median(times);
    boolean fast = events / seconds >= TARGET_EVENTS_PER_SECOND;
    System.out.printf(
        "| %s | %,d | %s | %.1f M | %.1f s | %.2f M | %s |%n",
        nameOf(program),
        trace.header().ranks(),
        network.split("\"", -1)[1],
        events / 1e6,
        seconds,
        events / seconds / 1e6,
        fast ? "met" : "missed");
  }

  private void weigh(Program program, Trace shortest, int length) throws IOException {
    long first = peakOf(program, shortest, 1, 0);
    Trace longer = write(program, shortest.header().ranks(), length * SHORTEST_LOG);
    peakOf(program, longer, length, first);
  }

  /** Prints a row, and returns the peak in bytes. */
  private long peakOf(Program program, Trace trace, int length, long first) throws IOException {
    Machine machine = machine(SIMPLE);
    long before = LiveHeap.bytes();
    AtomicLong peak = new AtomicLong();
    ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    long events;
    try {
      // As often in each part of a long run as in that of a short one.
      long pause = trace.header().ranks() * (long) length / 16;
      var unused =
          sampler.scheduleWithFixedDelay(
              () -> peak.accumulateAndGet(LiveHeap.bytes() - before, Math::max),
              pause,
              pause,
              TimeUnit.MILLISECONDS);
      events = Replay.run(trace, machine, scratch).events();
    } finally {
      sampler.shutdownNow();
    }
    long bytes = peak.get();
    if (bytes <= 0) {
      throw new IllegalStateException("the replay ended before its heap was sampled");
    }
    System.out.printf(
        "| %s | %,d | %d× | %.1f M | %.1f MiB | %s |%n",
        nameOf(program),
        trace.header().ranks(),
        length,
        events / 1e6,
        bytes / 0x1p20,
        length == 1 ? "" : bytes <= TOLERATED_GROWTH * first ? "met" : "missed");
    return bytes;
  }

  private static String nameOf(Program program) {
    return program.name().toLowerCase(Locale.ROOT);
  }
}
