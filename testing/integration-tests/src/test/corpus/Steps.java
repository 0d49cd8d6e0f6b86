import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Reference;
import java.util.concurrent.Callable;

/** What the programs share. */
public class Steps {
  public interface Action {
    void run() throws Throwable;
  }

  /** Has a loop, so that the agent measures it. */
  public static int work(int n) {
    int sum = 0;
    for (int i = 0; i < n; i++) sum += i;
    return sum;
  }

  static void show(String what, Object value) {
    System.out.println(what + ": " + value);
  }

  /** Shows how an action ends. */
  static void attempt(String what, Action action) {
    try {
      action.run();
      show(what, "returned");
    } catch (Throwable e) {
      show(what, e);
    }
  }

  static void runToEnd(Thread thread) throws InterruptedException {
    thread.start();
    thread.join();
  }

  static void until(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) Thread.sleep(1);
  }

  static boolean isCollected(Reference<?> reference) throws InterruptedException {
    for (int i = 0; i < 20 && !reference.refersTo(null); i++) {
      System.gc();
      Thread.sleep(i);
    }
    return reference.refersTo(null);
  }

  static byte[] bytesOf(String className) throws IOException {
    try (InputStream in = Steps.class.getResourceAsStream(className + ".class")) {
      return in.readAllBytes();
    }
  }
}
