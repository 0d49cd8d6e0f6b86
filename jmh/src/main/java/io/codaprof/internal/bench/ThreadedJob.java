package io.codaprof.internal.bench;

import io.codaprof.Coda;
import io.codaprof.Region;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Phaser;
import mpi.MPI;

/**
 * An MPJ program whose threads visit 2,000 call paths each, and which times its finalization.
 * Arguments: {@code THREADS [BASELINE_FILE]}. With a file, it times {@link GatherPerRow} instead.
 */
public final class ThreadedJob {
  private static final int PARENTS = 20;
  private static final int CHILDREN = 99;
  static final int CALL_PATHS = PARENTS * (1 + CHILDREN);

  /** Milliseconds between recording and finalization, in which the JIT can catch up. */
  static final String PAUSE_PROPERTY = "pause";

  private ThreadedJob() {}

  public static void main(String[] launcherArgs) throws IOException, InterruptedException {
    String[] args = MPI.Init(launcherArgs);
    Region[] parents = regions("parent", PARENTS);
    Region[] children = regions("child", CHILDREN);
    int threads = Integer.parseInt(args[0]);
    // The workers stay alive like a pool's, so none is folded before the clock starts.
    Phaser phases = new Phaser(threads + 1);
    for (int i = 0; i < threads; i++) {
      Runnable work =
          () -> {
            visit(parents, children);
            phases.arriveAndAwaitAdvance();
            phases.arriveAndAwaitAdvance();
          };
      new Thread(work, "worker-" + i).start();
    }
    phases.arriveAndAwaitAdvance();

    Thread.sleep(Long.getLong(PAUSE_PROPERTY, 0));
    MPI.COMM_WORLD.Barrier();
    long start = System.nanoTime();
    if (args.length > 1) {
      new GatherPerRow().write(Path.of(args[1]));
    } else {
      Coda.finish();
    }
    long nanos = System.nanoTime() - start;

    Coda.finish(); // After the baseline, this gives a file to compare it with.
    phases.arrive();
    if (MPI.COMM_WORLD.Rank() == 0) {
      System.out.println("finalized in " + nanos + " ns");
    }
    MPI.Finalize();
  }

  private static Region[] regions(String prefix, int count) {
    Region[] regions = new Region[count];
    for (int i = 0; i < count; i++) {
      // Of equal length, so that the order of definition is also Coda's order, by name.
      regions[i] = Coda.region(prefix + (100 + i));
    }
    return regions;
  }

  private static void visit(Region[] parents, Region[] children) {
    for (Region parent : parents) {
      var scope = parent.enter();
      for (Region child : children) {
        child.enter().close();
      }
      scope.close();
    }
  }
}
