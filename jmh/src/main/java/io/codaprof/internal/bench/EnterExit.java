package io.codaprof.internal.bench;

import io.codaprof.Coda;
import io.codaprof.Region;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** What one visit to a region costs, beside the two clock reads that it cannot do without. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class EnterExit {
  private static final Region REGION = Coda.region("region");

  @Benchmark
  public long twoClockReads() {
    long start = System.nanoTime();
    return System.nanoTime() - start;
  }

  @Benchmark
  public void scope() {
    REGION.enter().close();
  }

  @Benchmark
  public void enterAndExit() {
    REGION.enter();
    REGION.exit();
  }
}
