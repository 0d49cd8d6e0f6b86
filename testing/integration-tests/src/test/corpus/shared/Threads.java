import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.atomic.*;

/** Thread groups, subclasses of Thread, inherited values, and threads that have ended. */
public class Threads extends Steps {
  static class Odd extends Thread {
    final Set<String> calls = new TreeSet<>();
    final byte[] payload = new byte[1 << 20];

    @Override
    public void run() {
      work(5);
    }

    private int note(String call) {
      calls.add(call);
      return work(2);
    }

    @Override
    public long getId() {
      return note("getId");
    }

    @Override
    public int hashCode() {
      return note("hashCode");
    }

    @Override
    public boolean equals(Object other) {
      return note("equals") > 0;
    }

    @Override
    public String toString() {
      return "odd " + note("toString");
    }

    @Override
    public State getState() {
      note("getState");
      return super.getState();
    }

    @Override
    public boolean isInterrupted() {
      return note("isInterrupted") < 0;
    }

    @Override
    public ClassLoader getContextClassLoader() {
      note("getContextClassLoader");
      return super.getContextClassLoader();
    }
  }

  static Reference<?> ended() throws InterruptedException {
    Odd thread = new Odd();
    runToEnd(thread);
    show("calls", thread.calls);
    return new WeakReference<>(thread);
  }

  static void contend() {
    for (int i = 0; i < 50_000; i++) {
      synchronized (Threads.class) {
        work(2);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    show("collected", isCollected(ended()));
    for (int i = 0; i < 200; i++) runToEnd(new Odd());
    AtomicInteger copies = new AtomicInteger();
    InheritableThreadLocal<String> inherited =
        new InheritableThreadLocal<>() {
          @Override
          protected String childValue(String value) {
            return value + copies.incrementAndGet();
          }
        };
    inherited.set("copy ");
    ThreadGroup group =
        new ThreadGroup("own") {
          @Override
          public void uncaughtException(Thread thread, Throwable e) {
            show("uncaught in " + thread.getName(), e);
          }
        };
    Runnable member =
        () -> {
          contend();
          show(inherited.get(), Thread.activeCount() + " in " + group.activeGroupCount());
          throw new IllegalStateException("last");
        };
    runToEnd(new Thread(group, member, "member"));
    inherited.remove();
    show("copies", copies);
    show("next name", new Thread().getName());
    show("groups", Thread.currentThread().getThreadGroup().activeGroupCount());
    show("handler", Thread.getDefaultUncaughtExceptionHandler());
  }
}
