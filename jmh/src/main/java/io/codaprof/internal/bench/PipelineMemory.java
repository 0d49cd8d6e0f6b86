package io.codaprof.internal.bench;

import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.FinalizationRole;
import io.codaprof.internal.finalization.Outcome;
import io.codaprof.internal.finalization.Participant;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.unification.InProcessNetwork;
import io.codaprof.internal.unification.Transport;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** The root's live memory in a whole finalization, apart from that of the other ranks. */
final class PipelineMemory {
  private static final int PATHS = 300;
  private static final int SAMPLED_BURSTS = 150;
  private static final double TARGET_GROWTH = 0.1;
  private static final ProcessProfile PROFILE = profile();

  private PipelineMemory() {}

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    double[] ranks = quick ? new double[] {16, 64} : new double[] {64, 256, 1024, 4096, 16_384};
    double[] kib = new double[ranks.length];
    System.out.println("| Simulated ranks | File | The root's live memory |\n|---|---|---|");
    for (int i = 0; i < ranks.length; i++) {
      int size = (int) ranks[i];
      Path directory = Files.createTempDirectory(checkout.scratch(), "pipeline");
      long fileBytes = record(directory, size);
      LiveHeap.fork(PipelineMemory.class, directory, size, fileBytes);
      kib[i] = Long.parseLong(Files.readString(directory.resolve("peak"))) / 1024.0;
      System.out.printf("| %,d | %.1f MiB | %,.0f KiB |%n", size, fileBytes / 1048576.0, kib[i]);
    }
    int from = quick ? 0 : 2;
    double growth = kib[kib.length - 1] / kib[from] - 1;
    System.out.printf(
        "%nFrom %,.0f to %,.0f ranks: %+.1f%% (target: under 10%%, %s).%n",
        ranks[from],
        ranks[ranks.length - 1],
        100 * growth,
        quick ? "not judged in quick mode" : growth < TARGET_GROWTH ? "met" : "missed");
    new Plot("The root's live memory in finalization", "Simulated ranks", "KiB")
        .series("Coda", ranks, kib)
        .save("pipeline-memory.svg");
  }

  /** The root alone: {@code DIRECTORY RANKS FILE_BYTES}. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path directory = Path.of(args[0]);
    int size = Integer.parseInt(args[1]);
    // Loaded classes would pad the figure, and so hide growth.
    finish(new FramePlayback(directory, size, () -> {}), directory);
    Files.delete(file(directory));
    LiveHeap.bytes();
    long before = LiveHeap.bytes();
    AtomicLong peak = new AtomicLong();
    AtomicLong bursts = new AtomicLong();
    Runnable sample = () -> peak.accumulateAndGet(LiveHeap.bytes() - before, Math::max);
    var timer = Executors.newSingleThreadScheduledExecutor();
    var sampling = timer.scheduleWithFixedDelay(sample, 0, 20, TimeUnit.MILLISECONDS);
    try {
      finish(
          new FramePlayback(
              directory,
              size,
              () -> {
                if (bursts.incrementAndGet() <= SAMPLED_BURSTS) {
                  sample.run();
                }
              }),
          directory);
    } finally {
      sampling.cancel(false);
      timer.shutdown();
    }
    if (Files.size(file(directory)) != Long.parseLong(args[2])) {
      throw new IllegalStateException("the replay wrote another file than the recorded run");
    }
    Files.delete(file(directory));
    Files.writeString(directory.resolve("peak"), peak.toString());
  }

  /** All ranks: {@code DIRECTORY RANKS}. As platform threads, thousands would swamp the kernel. */
  static final class AllRanks {
    private AllRanks() {}

    public static void main(String[] args) throws Exception {
      Path directory = Path.of(args[0]);
      int size = Integer.parseInt(args[1]);
      InProcessNetwork network = new InProcessNetwork(size);
      Method startVirtual = Thread.class.getMethod("startVirtualThread", Runnable.class);
      for (int rank = 1; rank < size; rank++) {
        Transport transport = network.transport(rank);
        Runnable work = () -> finish(transport, directory);
        startVirtual.invoke(null, work);
      }
      finish(new FramePlayback.Recorder(network.transport(0), directory), directory);
    }
  }

  /** Runs all ranks, and returns the size of their file. */
  private static long record(Path directory, int size) throws IOException, InterruptedException {
    LiveHeap.fork(Checkout.jdk25(), AllRanks.class, directory, size);
    long bytes = Files.size(file(directory));
    if (bytes < (long) size * PATHS * MetricDef.RECORDED.size() * Long.BYTES) {
      throw new IllegalStateException("the file is too small for the values of all ranks");
    }
    Files.delete(file(directory));
    return bytes;
  }

  private static void finish(Transport transport, Path directory) {
    List<Level> place = TreeScale.place(transport.rank(), transport.size(), false);
    FinalizationRole job =
        new FinalizationRole(
            Aggregation.NONE,
            KeptProcesses.ALL,
            false,
            Duration.ofMinutes(5),
            Map.of(),
            Map.of(),
            place);
    Outcome outcome =
        Finalization.run(
            transport,
            job,
            new Participant() {
              @Override
              public ProcessProfile freeze() {
                return PROFILE;
              }

              @Override
              public Path target() {
                return file(directory);
              }
            });
    if (transport.rank() == 0 && !outcome.succeeded()) {
      throw new IllegalStateException(outcome.failure().orElseThrow());
    }
  }

  private static Path file(Path directory) {
    return directory.resolve("profile.cubex");
  }

  private static ProcessProfile profile() {
    CallPaths paths = new CallPaths();
    while (paths.size() < PATHS) {
      paths.child(
          CallPaths.ROOT,
          RegionDef.of(RegionDef.PARADIGM_USER, "r" + paths.size(), RegionDef.ROLE_FUNCTION));
    }
    List<Column> columns = new ArrayList<>();
    for (MetricDef metric : MetricDef.RECORDED) {
      Column column = new Column(metric.kind(), PATHS);
      for (int cell = 0; cell < PATHS; cell++) {
        if (metric.kind() == MetricDef.Kind.LONG_SUM) {
          column.setLong(cell, cell + 1);
        } else {
          column.setDouble(cell, cell + 1);
        }
      }
      columns.add(column);
    }
    LocationValues values = new LocationValues(IntStream.range(0, PATHS).toArray(), columns);
    ProfileLocation thread =
        new ProfileLocation("main", ProfileLocation.Kind.THREAD, 1, Map.of(), values);
    return new ProcessProfile(MetricDef.RECORDED, paths, List.of(thread), Map.of());
  }
}
