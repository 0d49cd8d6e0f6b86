package io.codaprof.internal.mpj;

import io.codaprof.internal.finalization.RankIdentity;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One rank's copy of the package {@code mpi}, to which Coda cannot link. A native MPI allows calls
 * from one thread only, and none after {@code Finalize}, so only the channels may call into it.
 */
abstract class Binding {
  /** How far the rank has come. */
  enum State {
    NOT_STARTED,
    RUNNING,
    FINALIZED
  }

  final MpiLibrary library;
  private final ClassLoader loader;

  Binding(ClassLoader loader, MpiLibrary library) {
    this.loader = loader;
    this.library = library;
  }

  static Binding of(ClassLoader loader) {
    MpiLibrary library = MpiLibrary.of(loader);
    return library.isMpjExpress() ? new Mpj(loader, library) : new ForeignBinding(loader, library);
  }

  abstract State state();

  abstract int rank() throws ReflectiveOperationException;

  abstract int size() throws ReflectiveOperationException;

  /** The device as users name it. */
  abstract String device();

  /** A run id that takes no message, and is the same on all ranks wherever that can be had. */
  abstract String jobId();

  /** A channel for the application's thread. All ranks must ask for the same ones. */
  abstract Channel channel(int tag) throws ReflectiveOperationException;

  /** The agent calls it on the thread on which {@code Init} has returned. */
  void initialized() throws ReflectiveOperationException {}

  /** The thread group whose threads MPI takes for this rank, or null if any thread will do. */
  @Nullable ThreadGroup threadGroup() {
    return null;
  }

  /** What this rank knows after {@code Init} without communicating. */
  final RankIdentity identity(Settings settings) throws ReflectiveOperationException {
    String runId = settings.get(Setting.RUN_ID);
    return new RankIdentity(
        runId.isEmpty() ? jobId() : runId,
        settings.get(Setting.EXPERIMENT_DIRECTORY),
        rank(),
        size(),
        device(),
        Launch.commandLine(settings));
  }

  /** The state by mpiJava's API, which all but Open MPI follow. */
  final State reportedState() {
    try {
      if (field("mpi.MPI", "COMM_WORLD") == null) {
        return State.NOT_STARTED;
      }
      boolean running = (Boolean) type("mpi.MPI").getMethod("Initialized").invoke(null);
      return running ? State.RUNNING : State.FINALIZED;
    } catch (ReflectiveOperationException | LinkageError e) {
      // A library that cannot even be loaded has not started.
      return State.NOT_STARTED;
    }
  }

  /** Whether a thread of this JVM is inside {@code MPI.Init}. */
  static boolean isStarting() {
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      for (StackTraceElement frame : stack) {
        if (frame.getClassName().equals("mpi.MPI") && frame.getMethodName().startsWith("Init")) {
          return true;
        }
      }
    }
    return false;
  }

  final Object world() throws ReflectiveOperationException {
    return Objects.requireNonNull(field("mpi.MPI", "COMM_WORLD"));
  }

  /** Calls a method of {@code COMM_WORLD} that takes no arguments. */
  final Object askWorld(String method) throws ReflectiveOperationException {
    return type("mpi.MPI").getField("COMM_WORLD").getType().getMethod(method).invoke(world());
  }

  final Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName(name, false, loader);
  }

  /** Reads a static field. */
  final @Nullable Object field(String className, String name) throws ReflectiveOperationException {
    return LibraryFields.readStatic(type(className), name);
  }

  /** What the library itself threw, without reflection's wrapper. */
  static IOException failure(ReflectiveOperationException e) {
    Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
    return new IOException("MPI failed: " + cause, cause);
  }
}
