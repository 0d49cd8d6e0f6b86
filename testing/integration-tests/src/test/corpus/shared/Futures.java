import java.util.*;
import java.util.concurrent.*;

/** Stages of CompletableFuture: their values, failures and threads. */
public class Futures extends Steps {
  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor(task -> new Thread(task, "stages"));
    CompletableFuture<Integer> first = CompletableFuture.supplyAsync(() -> work(4));
    show(
        "chain",
        first
            .thenCombine(first.thenApplyAsync(Steps::work, pool), Integer::sum)
            .thenCompose(n -> CompletableFuture.supplyAsync(() -> work(n), Runnable::run))
            .thenApplyAsync(n -> n + " on " + Thread.currentThread().getName(), pool)
            .join());
    CompletableFuture<Integer> failing = first.thenApplyAsync(n -> n / work(0), pool);
    attempt("join", failing::join);
    show("handled", failing.exceptionally(e -> -1).get());
    attempt("timeout", new CompletableFuture<>().orTimeout(1, TimeUnit.MILLISECONDS)::get);
    CompletableFuture<Integer> source = new CompletableFuture<>();
    CompletableFuture<Integer> last = source;
    for (int i = 0; i < 5000; i++) last = last.thenApply(n -> n + work(2));
    show("dependents", source.getNumberOfDependents());
    source.complete(0);
    show("long chain", last.join());
    CompletableFuture<Integer> cancelled = new CompletableFuture<>();
    cancelled.cancel(true);
    attempt("cancelled", CompletableFuture.allOf(first, cancelled)::join);
    pool.shutdown();
  }
}
