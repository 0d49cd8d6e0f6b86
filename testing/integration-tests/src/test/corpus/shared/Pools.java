import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;

/** Executors hand on the program's own tasks, and forget them. */
public class Pools extends Steps {
  static class Task implements Runnable, Comparable<Task> {
    final int order;

    Task(int order) {
      this.order = order;
    }

    @Override
    public void run() {
      show("task", work(order));
    }

    @Override
    public int compareTo(Task other) {
      return order - other.order;
    }

    @Override
    public int hashCode() {
      throw new AssertionError("hashed");
    }
  }

  static class Sum extends RecursiveTask<Integer> {
    final int n;

    Sum(int n) {
      this.n = n;
    }

    @Override
    protected Integer compute() {
      if (n < 2) return n;
      ForkJoinTask<Integer> other = new Sum(n - 1).fork();
      return new Sum(n - 2).compute() + other.join();
    }
  }

  static Reference<?> runOnce(ExecutorService pool) throws Exception {
    Task task = new Task(6);
    pool.submit(task).get();
    return new WeakReference<>(task);
  }

  public static void main(String[] args) throws Exception {
    Semaphore gate = new Semaphore(0);
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new PriorityBlockingQueue<>()) {
          @Override
          protected void afterExecute(Runnable task, Throwable thrown) {
            show("after", task instanceof Task);
          }
        };
    pool.execute(gate::acquireUninterruptibly);
    Task removed = new Task(5);
    List.of(new Task(4), removed, new Task(3)).forEach(pool::execute);
    show("removed", pool.remove(removed));
    gate.release();
    pool.shutdown();
    show("ended", pool.awaitTermination(1, TimeUnit.MINUTES));
    pool.setRejectedExecutionHandler((task, by) -> show("rejected", task == removed));
    pool.execute(removed);
    attempt("null task", () -> pool.execute(null));

    ScheduledExecutorService timer = Executors.newScheduledThreadPool(1);
    show("name", timer.submit(() -> Thread.currentThread().getName()).get());
    show("forgotten", isCollected(runOnce(timer)));
    attempt("failing", timer.schedule(() -> 1 / work(0), 1, TimeUnit.MILLISECONDS)::get);
    ScheduledFuture<?> late = timer.schedule(removed, 1, TimeUnit.DAYS);
    attempt("timeout", () -> late.get(1, TimeUnit.MILLISECONDS));
    show("left", timer.shutdownNow().equals(List.of(late)));

    ForkJoinPool forks = new ForkJoinPool(3);
    show("sum", forks.invoke(new Sum(10)));
    show("any", forks.invokeAny(List.<Callable<Integer>>of(() -> work(4))));
    forks.shutdown();
  }
}
