import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;

/** Proxies see only the program's calls, also where they stand for a queue or a task. */
public class Proxies extends Steps {
  interface Greeter {
    default int greet() {
      return work(4);
    }
  }

  public static class Hidden implements Callable<Integer> {
    @Override
    public Integer call() throws Exception {
      Thread.sleep(0);
      return work(6);
    }
  }

  public static void main(String[] args) throws Exception {
    List<String> calls = new Vector<>();
    Object proxy =
        Proxy.newProxyInstance(
            Proxies.class.getClassLoader(),
            new Class<?>[] {Greeter.class, BlockingQueue.class, Runnable.class},
            (self, method, arguments) -> {
              calls.add(method.getName());
              return switch (method.getName()) {
                case "greet" -> InvocationHandler.invokeDefault(self, method);
                case "put" -> throw new TimeoutException("undeclared");
                default -> null;
              };
            });
    show("default", ((Greeter) proxy).greet());
    show("take", ((BlockingQueue<?>) proxy).take());
    attempt("put", () -> ((BlockingQueue<?>) proxy).put(null));
    ExecutorService pool = Executors.newSingleThreadExecutor();
    pool.execute((Runnable) proxy);
    pool.submit((Runnable) proxy).get();
    pool.shutdown();
    show("calls", calls);
    Class<?> hidden =
        MethodHandles.lookup().defineHiddenClass(bytesOf("Proxies$Hidden"), true).lookupClass();
    show("hidden", ((Callable<?>) hidden.getConstructor().newInstance()).call());
  }
}
