/** Installs a security manager, where the JDK allows one, and then runs new code. */
public class Guarded extends Steps {
  static class Later {
    static void run() throws Exception {
      Threads.contend();
      runToEnd(new Thread(() -> show("thread", work(3))));
      attempt("denied", () -> System.getProperty("user.home"));
      show("future", java.util.concurrent.CompletableFuture.supplyAsync(() -> work(4)).join());
    }
  }

  @SuppressWarnings("removal")
  public static void main(String[] args) throws Exception {
    attempt("install", () -> System.setSecurityManager(new SecurityManager()));
    if (System.getSecurityManager() != null) attempt("guarded", Later::run);
  }
}
