package io.codaprof.internal.tasks;

import io.codaprof.internal.record.Recorders;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Carries each task that it is given. Futures and all else are the pool's own. */
public final class CarryingExecutor implements ExecutorService {
  private final ExecutorService pool;
  private final Recorders recorders;

  public CarryingExecutor(ExecutorService pool, Recorders recorders) {
    this.pool = pool;
    this.recorders = recorders;
  }

  @Override
  public void execute(Runnable task) {
    pool.execute(CarriedTask.ofRunnable(task, recorders));
  }

  @Override
  public Future<?> submit(Runnable task) {
    return pool.submit(CarriedTask.ofRunnable(task, recorders));
  }

  @Override
  public <T> Future<T> submit(Runnable task, T result) {
    return pool.submit(CarriedTask.ofRunnable(task, recorders), result);
  }

  @Override
  public <T> Future<T> submit(Callable<T> task) {
    return pool.submit(CarriedTask.ofCallable(task, recorders));
  }

  @Override
  public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
      throws InterruptedException {
    return pool.invokeAll(carried(tasks));
  }

  @Override
  public <T> List<Future<T>> invokeAll(
      Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException {
    return pool.invokeAll(carried(tasks), timeout, unit);
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    return pool.invokeAny(carried(tasks));
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return pool.invokeAny(carried(tasks), timeout, unit);
  }

  @Override
  public void shutdown() {
    pool.shutdown();
  }

  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> waiting = new ArrayList<>(pool.shutdownNow());
    waiting.replaceAll(CarriedTask::unwrap);
    return waiting;
  }

  @Override
  public boolean isShutdown() {
    return pool.isShutdown();
  }

  @Override
  public boolean isTerminated() {
    return pool.isTerminated();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return pool.awaitTermination(timeout, unit);
  }

  /** Overrides the default of JDK 19 and later, which would wait for ever for the common pool. */
  public void close() throws Exception {
    if (pool instanceof AutoCloseable closeable) {
      closeable.close();
    }
  }

  private <T> List<Callable<T>> carried(Collection<? extends Callable<T>> tasks) {
    List<Callable<T>> carried = new ArrayList<>(tasks.size());
    for (Callable<T> task : tasks) {
      carried.add(CarriedTask.ofCallable(task, recorders));
    }
    return carried;
  }
}
