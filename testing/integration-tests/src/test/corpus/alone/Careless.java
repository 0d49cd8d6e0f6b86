import java.io.ObjectInputFilter;
import java.util.Locale;

/** Takes away what a library might count on, and then ends normally. */
public class Careless extends Steps {
  public static void main(String[] args) throws Exception {
    Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
    ObjectInputFilter.Config.setSerialFilter(info -> ObjectInputFilter.Status.REJECTED);
    System.getProperties().put("coda.list", new Object());
    System.clearProperty("user.dir");
    System.setErr(null);
    Thread.setDefaultUncaughtExceptionHandler((thread, e) -> show("uncaught", e));
    Thread.currentThread().setContextClassLoader(null);
    Threads.contend();
    show("depth", Globals.descend(300));
    Thread.getAllStackTraces().keySet().forEach(Careless::interruptUnlessOfTheJvm);
  }

  static void interruptUnlessOfTheJvm(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    if (group != null && group.getParent() != null) thread.interrupt();
  }
}
