/** Exits while it holds System.err. Its hook runs measured code. */
public class ExitWithHooks extends Steps {
  public static void main(String[] args) {
    Runtime runtime = Runtime.getRuntime();
    Thread removed = new Thread(() -> show("removed hook", "ran"));
    runtime.addShutdownHook(removed);
    runtime.addShutdownHook(
        new Thread(
            () -> {
              show(Thread.currentThread().getName(), work(5));
              attempt("late hook", () -> runtime.addShutdownHook(new Thread()));
            }));
    show("removed", runtime.removeShutdownHook(removed));
    synchronized (System.err) {
      System.err.println("fatal");
      Thread.currentThread().interrupt();
      System.exit(3);
    }
  }
}
