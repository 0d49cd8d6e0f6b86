import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Virtual threads, by reflection since the corpus is compiled for Java 17. */
public class VirtualThreads extends Steps {
  static Thread start(Runnable task) throws Exception {
    return (Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
  }

  static Reference<?> ended() throws Exception {
    Thread thread = start(() -> work(3));
    thread.join();
    return new WeakReference<>(thread);
  }

  public static void main(String[] args) throws Exception {
    if (Runtime.version().feature() < 21) return;
    ExecutorService pool =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    // Far more than there are carriers, so one that is pinned while it waits stops them all.
    CyclicBarrier all = new CyclicBarrier(500);
    Callable<Integer> task =
        () -> {
          int arrival = all.await();
          Thread.yield();
          return work(arrival);
        };
    int sum = 0;
    for (Future<Integer> each : pool.invokeAll(Collections.nCopies(500, task))) sum += each.get();
    show("sum", sum);
    show("name", pool.submit(() -> "'" + Thread.currentThread().getName() + "'").get());
    pool.shutdown();
    Thread sleeper = start(() -> attempt("sleep", () -> Thread.sleep(600_000)));
    until(() -> sleeper.getState() == Thread.State.TIMED_WAITING);
    sleeper.interrupt();
    sleeper.join();
    start(
            () -> {
              LockSupport.unpark(Thread.currentThread());
              work(3);
              LockSupport.park();
            })
        .join();
    show("collected", isCollected(ended()));
  }
}
