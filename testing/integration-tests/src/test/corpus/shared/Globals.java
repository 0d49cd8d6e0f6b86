import java.io.*;
import java.util.*;

/** System properties, and standard streams that are replaced or locked. */
public class Globals extends Steps {
  /** Deeper than Coda records, which it may want to say. */
  static int descend(int n) {
    return n == 0 ? work(2) : descend(n - 1) + 1;
  }

  public static void main(String[] args) throws Exception {
    show("properties", new TreeSet<>(System.getProperties().stringPropertyNames()));
    show("class path", System.getProperty("java.class.path"));
    PrintStream original = System.err;
    ByteArrayOutputStream captured = new ByteArrayOutputStream();
    System.setErr(new PrintStream(captured, true));
    try {
      synchronized (original) {
        synchronized (System.err) {
          runToEnd(new Thread(() -> descend(300)));
          runToEnd(new Thread(Globals::runPluginThatHidesCoda));
        }
      }
    } finally {
      System.setErr(original);
    }
    show("captured", captured);
  }

  static void runPluginThatHidesCoda() {
    attempt("plug-in", () -> Loaders.runIn(new Loaders.Own(true) {}));
  }
}
