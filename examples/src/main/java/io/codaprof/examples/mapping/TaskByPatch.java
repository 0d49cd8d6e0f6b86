package io.codaprof.examples.mapping;

import io.codaprof.Associations;
import io.codaprof.Coda;
import io.codaprof.Entity;
import io.codaprof.Region;
import io.codaprof.examples.bottlenecks.SmallProgram;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Two tasks on the patches of a refined mesh. Each rank has four patches, of which the last is four
 * times as fine, and {@code diffuse} makes three sweeps where {@code advect} makes one. A patch is
 * a bare array, so its entity is kept in {@link Associations}.
 */
public final class TaskByPatch {
  private static final Entity TASK = Coda.entity("task");
  private static final Entity PATCH = Coda.entity("patch");
  private static final Region SWEEP = Coda.region("sweep");
  private static final Region AWAIT = Coda.region("await_patches", Region.Role.WAIT);

  private static final int PATCHES = 4;
  private static final int COARSE_CELLS = 50_000;

  private final Associations entities = new Associations();
  private final List<double[]> patches = new ArrayList<>();
  private final ExecutorService pool;

  private TaskByPatch(SmallProgram job) {
    pool = Coda.carrying(Executors.newFixedThreadPool(job.threads()));
    for (int i = 0; i < PATCHES; i++) {
      int level = i == PATCHES - 1 ? 1 : 0;
      double[] cells = new double[COARSE_CELLS << (2 * level)];
      Arrays.setAll(cells, cell -> 1 + cell % 2);
      patches.add(cells);
      entities.put(cells, PATCH.with("id", (long) job.rank() * PATCHES + i).with("level", level));
    }
  }

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    SmallProgram.Usage usage =
        new SmallProgram.Usage("TaskByPatch", "time steps", 200, 1_000_000, 2);
    SmallProgram.launch(args, usage, job -> new TaskByPatch(job).run(job.size()));
  }

  /** Returns whether every patch has kept its mass. */
  private boolean run(int steps) throws InterruptedException, ExecutionException {
    try {
      for (int step = 0; step < steps; step++) {
        onEachPatch("advect", 1);
        onEachPatch("diffuse", 3);
      }
    } finally {
      pool.shutdown();
    }
    return patches.stream()
        .allMatch(cells -> Math.abs(Arrays.stream(cells).sum() / cells.length - 1.5) < 1e-6);
  }

  private void onEachPatch(String task, int sweeps)
      throws InterruptedException, ExecutionException {
    List<Future<?>> results = new ArrayList<>();
    try (var scope = TASK.with("name", task).enter()) {
      for (double[] cells : patches) {
        results.add(pool.submit(() -> update(cells, sweeps)));
      }
    }
    try (var scope = AWAIT.enter()) {
      for (Future<?> result : results) {
        result.get();
      }
    }
  }

  private void update(double[] cells, int sweeps) {
    try (var scope = entities.enter(cells)) {
      for (int i = 0; i < sweeps; i++) {
        sweep(cells);
      }
    }
  }

  private static void sweep(double[] cells) {
    try (var scope = SWEEP.enter()) {
      for (int i = 1; i < cells.length; i++) {
        double flux = (cells[i - 1] - cells[i]) / 4;
        cells[i - 1] -= flux;
        cells[i] += flux;
      }
    }
  }
}
