import java.util.*;
import java.util.concurrent.*;
import java.util.logging.*;

/** Sets properties that the JDK reads only once, so they work only if nobody came first. */
public class LateSetup extends Steps {
  public static class Manager extends LogManager {}

  public static void main(String[] args) throws Exception {
    work(3);
    Thread.sleep(1);
    System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
    System.setProperty("java.util.logging.manager", Manager.class.getName());
    System.setProperty("user.timezone", "Asia/Tokyo");
    System.setProperty("java.net.preferIPv4Stack", "true");
    show("parallelism", ForkJoinPool.getCommonPoolParallelism());
    show("logging", LogManager.getLogManager().getClass());
    show("zone", TimeZone.getDefault().getID());
    attempt("handlers", () -> java.net.URL.setURLStreamHandlerFactory(protocol -> null));
    show("first thread", new Thread().getName());
    show("first pool", Executors.defaultThreadFactory().newThread(() -> {}).getName());
    show("threads", Thread.activeCount());
    show("opened", String.class.getDeclaredField("value").trySetAccessible());
    for (String name : List.of("java.lang", "java.util.concurrent", "jdk.internal.misc")) {
      Module base = Object.class.getModule();
      Module own = LateSetup.class.getModule();
      show(name, base.isOpen(name, own) + " " + base.isExported(name, own));
    }
  }
}
