import java.io.*;
import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import java.util.function.*;
import java.util.stream.*;

/** Lambdas, and references of each kind to calls that block. */
public class Lambdas extends Steps {
  interface Sleeper {
    void sleep(int millis) throws InterruptedException;
  }

  interface Tag {}

  static class Loud extends ByteArrayInputStream {
    Loud() {
      super(new byte[] {1, 2});
    }

    Callable<Integer> inherited() {
      return super::read;
    }
  }

  static Function<CompletableFuture<String>, String> joiner() {
    return CompletableFuture::join;
  }

  public static void main(String[] args) throws Throwable {
    show("one instance", joiner() == joiner());
    Class<?> type = joiner().getClass();
    show("class", List.of(type.isHidden(), type.isSynthetic(), type.getNestHost()));
    show("unbound", joiner().apply(CompletableFuture.completedFuture("a")));
    attempt("null receiver", () -> joiner().apply(null));
    attempt("failed", () -> joiner().apply(CompletableFuture.failedFuture(new IOException("b"))));
    Sleeper widening = Thread::sleep;
    attempt("widening", () -> widening.sleep(-1));
    BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2, true, List.of(1, 2));
    Callable<Integer> bound = queue::take;
    Action ignoring = queue::take;
    show("bound", bound.call());
    attempt("result ignored", ignoring);
    ToLongFunction<CompletableFuture<Integer>> unboxing = CompletableFuture::join;
    show("unboxing", unboxing.applyAsLong(CompletableFuture.completedFuture(3)));
    BiConsumer<String, Object[]> variable = System.out::printf;
    variable.accept("%s%n", new Object[] {"varargs"});
    ReentrantLock lock = new ReentrantLock();
    Runnable marked = (Runnable & Tag) lock::lock;
    marked.run();
    show("marked", (marked instanceof Tag) + " " + lock.getHoldCount());
    show("super", new Loud().inherited().call());
    Stream.of(1, 2).map(Steps::work).forEach(System.out::println);
    MethodHandle work =
        MethodHandles.lookup()
            .findStatic(Steps.class, "work", MethodType.methodType(int.class, int.class));
    show("handle", (int) work.invokeExact(5));
    show("parallel", IntStream.range(0, 50_000).parallel().map(i -> work(i % 7)).sum());
  }
}
