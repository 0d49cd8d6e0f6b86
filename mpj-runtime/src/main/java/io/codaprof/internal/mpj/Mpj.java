package io.codaprof.internal.mpj;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.finalization.RankIdentity;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One rank's copy of MPJ. Each rank loads its own {@code mpi.*}, so Coda cannot link to it. */
final class Mpj {
  /** How far the rank has come. */
  enum State {
    NOT_STARTED,
    RUNNING,
    FINALIZED
  }

  private final ClassLoader loader;

  Mpj(ClassLoader loader) {
    this.loader = loader;
  }

  State state() {
    try {
      if (field("mpi.MPI", "COMM_WORLD") == null) {
        return State.NOT_STARTED;
      }
      boolean running = (Boolean) type("mpi.MPI").getMethod("Initialized").invoke(null);
      return running ? State.RUNNING : State.FINALIZED;
    } catch (ReflectiveOperationException | LinkageError e) {
      // An MPJ that cannot even be loaded has not started.
      return State.NOT_STARTED;
    }
  }

  Object world() throws ReflectiveOperationException {
    return Objects.requireNonNull(field("mpi.MPI", "COMM_WORLD"));
  }

  int rank() throws ReflectiveOperationException {
    return (Integer) type("mpi.Comm").getMethod("Rank").invoke(world());
  }

  int size() throws ReflectiveOperationException {
    return (Integer) type("mpi.Comm").getMethod("Size").invoke(world());
  }

  /** The {@code xdev.ProcessID} of every rank. */
  Object[] processIds() throws ReflectiveOperationException {
    return (Object[]) fieldOf(fieldOf(fieldOf(world(), "mpjdevComm"), "group"), "ids");
  }

  /** A run id for all ranks that takes no message: the random name that MPJ gave rank 0. */
  private String jobId() {
    try {
      return uuidOf(processIds()[0]);
    } catch (ReflectiveOperationException | RuntimeException hidden) {
      // The snapshots of such a build of MPJ belong together only if the user names the run.
      return ExperimentDirectory.newRunId();
    }
  }

  /** What this rank knows after {@code Init} without communicating. */
  RankIdentity identity(Settings settings) throws ReflectiveOperationException {
    String runId = settings.get(Setting.RUN_ID);
    return new RankIdentity(
        runId.isEmpty() ? jobId() : runId,
        settings.get(Setting.EXPERIMENT_DIRECTORY),
        rank(),
        size(),
        device(),
        Launch.commandLine(settings));
  }

  /**
   * The thread group whose threads MPJ takes for this rank, or null if any thread will do. Where
   * ranks share a JVM, a thread of another group sends as another rank or cannot send at all.
   */
  @Nullable ThreadGroup threadGroup() {
    try {
      String own = uuidOf(processIds()[rank()]);
      ThreadGroup root = JvmShared.rootGroup();
      ThreadGroup[] groups = new ThreadGroup[2 * root.activeGroupCount() + 8];
      for (ThreadGroup group : Arrays.copyOf(groups, root.enumerate(groups))) {
        if (group.getClass().getName().equals("xdev.smpdev.SMPDevProcess")) {
          Object id = group.getClass().getMethod("getID").invoke(group);
          if (id != null && uuidOf(id).equals(own)) {
            return group;
          }
        }
      }
      return null;
    } catch (ReflectiveOperationException | RuntimeException hidden) {
      return null;
    }
  }

  private String uuidOf(Object processId) throws ReflectiveOperationException {
    return String.valueOf(type("xdev.ProcessID").getMethod("uuid").invoke(processId));
  }

  /** Whether a thread of this JVM is inside {@code MPI.Init}. */
  static boolean isStarting() {
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      for (StackTraceElement frame : stack) {
        if (frame.getClassName().equals("mpi.MPI") && frame.getMethodName().equals("Init")) {
          return true;
        }
      }
    }
    return false;
  }

  /** The device as users name it. */
  String device() {
    try {
      String name = String.valueOf(field("mpjdev.MPJDev", "deviceName"));
      return name.equals("smpdev") ? "multicore" : name;
    } catch (ReflectiveOperationException e) {
      return "unknown";
    }
  }

  Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName(name, false, loader);
  }

  /** Reads a public static field. */
  @Nullable Object field(String className, String name) throws ReflectiveOperationException {
    return type(className).getField(name).get(null);
  }

  /** Reads a public field that must be there. */
  static Object fieldOf(Object owner, String name) throws ReflectiveOperationException {
    return Objects.requireNonNull(owner.getClass().getField(name).get(owner), name);
  }

  /** What MPJ itself threw, without reflection's wrapper. */
  static IOException failure(ReflectiveOperationException e) {
    Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
    return new IOException("MPJ Express failed: " + cause, cause);
  }
}
