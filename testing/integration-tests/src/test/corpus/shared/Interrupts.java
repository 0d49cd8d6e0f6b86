import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** The interrupt flag and the permit to park outlast probes, class loading and throttling. */
public class Interrupts extends Steps {
  static class Fresh {
    static void spin() {
      for (int i = 0; i < 30_000; i++) {
        synchronized (Fresh.class) {
          step(i % 3);
        }
      }
    }

    static void step(int n) {
      while (n-- > 0) work(n);
    }
  }

  static boolean parksLong() {
    long start = System.nanoTime();
    LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(10));
    return System.nanoTime() - start > TimeUnit.SECONDS.toNanos(9);
  }

  public static void main(String[] args) throws Exception {
    Thread self = Thread.currentThread();
    self.interrupt();
    Fresh.spin();
    show("flag kept", self.isInterrupted());
    attempt("sleep", () -> Thread.sleep(600_000));
    show("flag cleared", !self.isInterrupted());
    self.interrupt();
    attempt("take", new SynchronousQueue<>()::take);
    attempt("wait without the lock", () -> new Object().wait());
    runToEnd(
        new Thread(
            () -> {
              LockSupport.unpark(Thread.currentThread());
              Fresh.spin();
              show("permit lost", parksLong());
            }));
    Object lock = new Object();
    Thread waiter =
        new Thread(
            () -> {
              synchronized (lock) {
                attempt("wait", lock::wait);
                show("holds the lock", Thread.holdsLock(lock));
              }
            });
    waiter.start();
    until(() -> waiter.getState() == Thread.State.WAITING);
    waiter.interrupt();
    waiter.join();
  }
}
