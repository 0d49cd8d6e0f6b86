/** The main thread dies, another outlives it, and a daemon never ends. */
public class UncaughtInMain extends Steps {
  public static void main(String[] args) {
    Thread daemon = new Thread(() -> attempt("daemon", () -> Thread.sleep(600_000)));
    daemon.setDaemon(true);
    daemon.start();
    Thread main = Thread.currentThread();
    new Thread(() -> attempt("outlived", main::join)).start();
    throw new IllegalStateException("gave up at " + work(4));
  }
}
