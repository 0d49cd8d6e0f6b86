import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

/** Frames, line numbers, callers and the JVM's messages about null. */
public class StackTraces extends Steps {
  static class Broken {
    static final int VALUE = 1 / work(0);
  }

  static class Parent {
    Parent(int n) {
      if (work(n) == 0) throw new IllegalArgumentException("in super");
    }
  }

  static class Child extends Parent {
    Child(int n) {
      super(work(n));
    }
  }

  static void trace(Action action) {
    try {
      action.run();
    } catch (Throwable e) {
      e.printStackTrace(System.out);
    }
  }

  static Class<?> caller() {
    work(2);
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
  }

  static int overridden() {
    try {
      Thread.sleep(-1);
    } finally {
      return work(3);
    }
  }

  public static void main(String[] args) throws Exception {
    trace(() -> show("value", Broken.VALUE));
    trace(() -> new Child(0));
    Future<Object> none = args.length > 99 ? new CompletableFuture<>() : null;
    trace(() -> none.get());
    trace(
        () -> {
          synchronized (none) {
            work(1);
          }
        });
    Reader closed = new StringReader("");
    closed.close();
    trace(closed::read);
    Function<Future<?>, Action> getter = future -> future::get;
    trace(getter.apply(CompletableFuture.failedFuture(new IOException())));
    trace(
        () -> {
          try (Closeable failing = closed::read) {
            throw new IllegalStateException("first");
          }
        });
    show("caller", caller());
    show("finally", overridden());
    show("walk", StackWalker.getInstance().walk(frames -> frames.limit(2).toList()));
  }
}
