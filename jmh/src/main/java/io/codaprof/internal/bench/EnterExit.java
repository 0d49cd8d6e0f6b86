package io.codaprof.internal.bench;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The time of one call in a {@link Workload}. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Benchmark)
public class EnterExit {
  /** The directory of the compiled workload. */
  @Param("")
  public String classes = "";

  private Runnable workload = () -> {};

  @Setup
  public void load() throws MalformedURLException, ReflectiveOperationException {
    URL[] path = {Path.of(classes).toUri().toURL()};
    Class<?> type = new URLClassLoader(path).loadClass(Workload.CLASS);
    workload = (Runnable) type.getConstructor().newInstance();
  }

  @Benchmark
  @OperationsPerInvocation(Workload.CALLS)
  public void call() {
    workload.run();
  }
}
