package io.codaprof.internal.report;

import io.codaprof.internal.profile.MessageTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The profile of a run that could have happened: no thread outlasts its rank's initial one, and no
 * estimate exceeds the time that it divides. Few call paths have most of the time, so that causes
 * stand out.
 */
final class RandomRun {
  private static final List<String> REGIONS =
      List.of(
          "A.solve",
          "A.sweep",
          "?A.tiny",
          "OutputStream.write",
          "MPI_Send",
          "MPI_Recv",
          "MPI_Allreduce",
          "MPI_Probe",
          "!SERIALIZATION",
          "Lock.lock",
          "Thread.join",
          "Thread.sleep",
          "!CHILD_PROCESS",
          "MPI_Init");
  private static final List<String> STATES =
      List.of("runnable_time", "blocked_time", "waiting_time", "gc_time");

  final Sketch sketch;
  final int ranks;
  final double wall;

  private final Random random;
  private final int threads;
  private final int cores;
  private final boolean sampled;
  private final List<String> sizes = new ArrayList<>();

  RandomRun(long seed) {
    random = new Random(seed);
    ranks = 1 + random.nextInt(6);
    threads = List.of(1, 1, 2, 4, 9).get(random.nextInt(5));
    wall = Math.pow(10, random.nextInt(4));
    cores = 1 << random.nextInt(7);
    sampled = random.nextBoolean();
    sketch = new Sketch(ranks, threads).time("PROGRAM", 0);
    // Coda keeps further threads below THREADS, and Score-P on the paths of the initial one.
    boolean apart = threads > 1 && random.nextInt(3) > 0;
    List<String> paths = new ArrayList<>(someRegions("PROGRAM/A.main"));
    int ofInitial = paths.size();
    sketch.time("PROGRAM/A.main", 0);
    if (apart) {
      sketch.time("PROGRAM/THREADS", 0).time("PROGRAM/THREADS/A.run", 0);
      paths.addAll(someRegions("PROGRAM/THREADS/A.run"));
    }
    double[][] times = times(paths, apart ? ofInitial : -1);
    for (int i = 0; i < times.length; i++) {
      add(paths.get(i), times[i]);
    }
    describe();
  }

  private List<String> someRegions(String caller) {
    List<String> regions = new ArrayList<>(REGIONS);
    regions.removeIf(name -> !sampled && name.matches("[?!].*"));
    Collections.shuffle(regions, random);
    return regions.stream().limit(2 + random.nextInt(6)).map(name -> caller + "/" + name).toList();
  }

  /** By path and location. The paths from {@code firstOfWorkers} on are the workers', if any. */
  private double[][] times(List<String> paths, int firstOfWorkers) {
    double[][] times = new double[paths.size()][ranks * threads];
    double[][] usual = new double[threads][paths.size()];
    for (double[] ofThread : usual) {
      Arrays.setAll(ofThread, path -> 1e-3 + Math.pow(random.nextDouble(), 4));
    }
    int odd = random.nextInt(ranks);
    double slower = List.of(1.0, 3.0, 100.0).get(random.nextInt(3));
    double noise = List.of(0.0, 0.2, 8.0).get(random.nextInt(3));
    for (int id = 0; id < ranks * threads; id++) {
      boolean initial = id % threads == 0;
      double sum = 0;
      for (int path = 0; path < times.length; path++) {
        boolean works = paths.get(path).matches(".*(solve|sweep|tiny|write)");
        boolean runs = (firstOfWorkers < 0 || initial == path < firstOfWorkers);
        times[path][id] =
            !runs
                ? 0
                : usual[id % threads][path]
                    * Math.exp(noise * random.nextDouble())
                    / (works && id / threads != odd ? slower : 1);
        sum += times[path][id];
      }
      double life = initial || random.nextBoolean() ? wall : wall * random.nextDouble();
      for (double[] row : times) {
        row[id] *= life / sum;
      }
    }
    return times;
  }

  private void add(String path, double[] row) {
    long visits = List.of(1L, 30L, 1_000_000L).get(random.nextInt(3));
    sketch.time(path, row);
    if (!path.matches(".*[?!].*")) {
      sketch.visits(
          Arrays.stream(row)
              .mapToLong(time -> time == 0 ? 0 : 1 + random.nextLong(visits))
              .toArray());
    }
    if (path.matches(".*MPI_(Send|Recv|Allreduce)")) {
      char direction = path.endsWith("Send") ? 's' : path.endsWith("Recv") ? 'r' : 'c';
      sizes.add(Sketch.sizes(path, direction, visits, 8));
    }
    if (!sampled) {
      return;
    }
    double onCore = random.nextDouble() * Math.min(1, (double) cores / (ranks * threads));
    sketch.estimate("cpu_time", part(row, onCore)).estimate("samples", part(row, 100 * onCore));
    double left = 1 - onCore;
    for (String state : STATES) {
      double share = left * Math.pow(random.nextDouble(), 2);
      sketch.estimate(state, part(row, share));
      left -= share;
    }
    if (path.contains("MPI_")) {
      double late = random.nextDouble();
      sketch
          .estimate("late_sender_time", part(row, late))
          .estimate("transfer_time", part(row, 1 - late));
    } else {
      sketch.estimate("interpreted_time", part(row, random.nextDouble()));
      // Pauses and delays do not overlap, so all threads share the run's.
      sketch.estimate("gc_caused", part(row, random.nextDouble() / ranks / threads));
      sketch.estimate("delay_time", part(row, random.nextDouble() / ranks / threads));
    }
  }

  private static double[] part(double[] row, double share) {
    return Arrays.stream(row).map(time -> time * share).toArray();
  }

  private void describe() {
    sketch.attribute("Coda::device", random.nextBoolean() ? "multicore" : "niodev");
    sketch.attribute("Coda::agent", Boolean.toString(random.nextInt(8) > 0));
    sketch.attribute("Coda::format", !sampled && random.nextInt(4) == 0 ? "1" : "2");
    sketch.ranksPerNode(ranks % 2 == 0 && random.nextBoolean() ? 2 : 0);

    boolean chain = random.nextBoolean();
    for (int rank = 0; rank < ranks; rank++) {
      String peers =
          chain
              ? (rank + 1 < ranks ? rank + 1 + ":100:800" : "*:0:0")
              : rank > 0 ? "0:100:800" : "*:0:0";
      sketch.process(
          rank,
          Map.of(
              "Coda::available_processors",
              Integer.toString(cores),
              "Coda::sampling_interval",
              "0.01",
              MessageTable.PEERS,
              peers,
              MessageTable.SIZES,
              String.join(" ", sizes)));
    }
  }
}
