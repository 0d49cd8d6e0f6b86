package io.codaprof.internal;

import java.io.IOException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts how often the ranks of this JVM were asked to save, as by {@code sbatch --signal}. */
public final class SnapshotRequests {
  private static final AtomicInteger COUNT =
      JvmShared.share("snapshot requests", new AtomicInteger());

  private SnapshotRequests() {}

  public static int count() {
    return COUNT.get();
  }

  public static void add() {
    COUNT.incrementAndGet();
  }

  /**
   * In a Slurm job, takes SIGUSR1 for a request, where it would otherwise end the JVM. A handler of
   * the program's stays, and one that comes later replaces Coda's.
   */
  public static void listenInSlurmJob() {
    try {
      if (System.getenv("SLURM_JOB_ID") != null && JvmShared.isFirst("SIGUSR1")) {
        listen();
      }
    } catch (SecurityException forbidden) {
      // The signal keeps its meaning.
    } catch (Throwable e) {
      Log.warn("SIGUSR1 cannot ask this JVM for a snapshot, and may end it: " + e + ".");
    }
  }

  /** By reflection, since a runtime may lack the class. A proxy would renumber the program's. */
  private static void listen() throws Throwable {
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handler = Class.forName("sun.misc.SignalHandler");
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodType handle = MethodType.methodType(void.class, signal);
    Object own =
        LambdaMetafactory.metafactory(
                lookup,
                "handle",
                MethodType.methodType(handler),
                handle,
                lookup.findStatic(
                    SnapshotRequests.class,
                    "signalled",
                    MethodType.methodType(void.class, Object.class)),
                handle)
            .getTarget()
            .invoke();
    Object usr1 = signal.getConstructor(String.class).newInstance("USR1");
    int number = (Integer) signal.getMethod("getNumber").invoke(usr1);
    // The JDK holds this lock while it sets a handler for the program.
    synchronized (Class.forName("jdk.internal.misc.Signal")) {
      if (!isCaught(number)) {
        signal.getMethod("handle", signal, handler).invoke(null, usr1, own);
      }
    }
  }

  @SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // The handler calls it.
  private static void signalled(Object signal) {
    add();
  }

  /** Asks Linux, since Java tells of a handler only by replacing it. */
  private static boolean isCaught(int signal) throws IOException {
    String field = "SigCgt:";
    for (String line :
        Files.readAllLines(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1)) {
      if (line.startsWith(field)) {
        long mask = Long.parseUnsignedLong(line.substring(field.length()).strip(), 16);
        return (mask >>> (signal - 1) & 1) != 0;
      }
    }
    throw new IOException("the system does not say which signals have handlers");
  }
}
