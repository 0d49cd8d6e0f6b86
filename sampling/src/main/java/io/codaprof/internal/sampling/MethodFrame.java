package io.codaprof.internal.sampling;

/** A method on a stack, and whose it is. */
final class MethodFrame {
  enum Owner {
    /** The application or a library. */
    PROGRAM,
    JDK,
    /** The package {@code mpi}. */
    MPI_API,
    /** MPJ's devices and buffers. */
    MPI_DEVICE,
    /** Coda at work. */
    CODA,
    /**
     * What only passes a call on: lambda classes, reflection, method handles, starters and Coda's
     * wrappers.
     */
    PLUMBING
  }

  private static final String[] PLUMBING = {
    "java.lang.invoke.",
    "java.lang.reflect.Method",
    "jdk.internal.reflect.",
    "jdk.proxy",
    "runtime.starter.",
    "runtime.daemon.",
    "io.codaprof.internal.cli.",
    "io.codaprof.internal.tasks.Carr",
    "io.codaprof.internal.agent.tasks.TaskProbes"
  };
  private static final String[] CODA = {
    "io.codaprof.internal.",
    "io.codaprof.Coda",
    "io.codaprof.Region",
    "io.codaprof.Entity",
    "io.codaprof.events.",
    "io.codaprof.model.",
    "sun.instrument."
  };
  private static final String[] JDK = {"java.", "javax.", "jdk.", "sun.", "com.sun."};
  private static final String[] MPI_DEVICE = {"mpjdev.", "mpjbuf.", "xdev."};

  final String type;
  final String method;

  /** Empty if it is not known. */
  final String descriptor;

  /** Such as {@code java.util.Arrays.sort}. */
  final String name;

  final Owner owner;

  MethodFrame(String type, String method, String descriptor) {
    this.type = type;
    this.method = method;
    this.descriptor = descriptor;
    name = type + "." + method;
    owner = ownerOf(type);
  }

  /** From the outermost call on. */
  static MethodFrame[] of(StackTraceElement[] stack) {
    MethodFrame[] frames = new MethodFrame[stack.length];
    MethodFrame last = null;
    for (int i = 0; i < stack.length; i++) {
      String type = stack[i].getClassName();
      String method = stack[i].getMethodName();
      // Deep stacks are mostly recursions, whose levels can share a frame.
      if (last == null || !last.type.equals(type) || !last.method.equals(method)) {
        last = new MethodFrame(type, method, "");
      }
      frames[stack.length - 1 - i] = last;
    }
    return frames;
  }

  /**
   * Whether it loads, links or initializes a class, as opposed to running the program's own
   * initializer.
   */
  boolean loadsClasses() {
    return method.equals("<clinit>")
        ? owner != Owner.PROGRAM
        : (type.endsWith("ClassLoader")
                && owner == Owner.JDK
                && (method.equals("loadClass") || method.startsWith("defineClass")))
            || (type.equals("java.lang.invoke.MethodHandleNatives") && method.startsWith("link"));
  }

  boolean serializes() {
    return type.equals("java.io.ObjectOutputStream") || type.equals("java.io.ObjectInputStream");
  }

  /** Whether it is part of the JDK's way to run a task on a thread. */
  boolean runsTasks() {
    return type.equals("java.lang.Thread")
        || type.startsWith("java.util.concurrent.")
        || type.equals("java.security.AccessController");
  }

  /** The usual path of the source file, below its source root. */
  String file() {
    int nested = type.indexOf('$');
    return (nested > 0 ? type.substring(0, nested) : type).replace('.', '/') + ".java";
  }

  private static Owner ownerOf(String type) {
    if (type.contains("$$Lambda") || startsWithAny(type, PLUMBING)) {
      return Owner.PLUMBING;
    }
    if (startsWithAny(type, CODA)) {
      return Owner.CODA;
    }
    if (startsWithAny(type, JDK)) {
      return Owner.JDK;
    }
    if (startsWithAny(type, MPI_DEVICE)) {
      return Owner.MPI_DEVICE;
    }
    return type.startsWith("mpi.") && type.lastIndexOf('.') == "mpi".length()
        ? Owner.MPI_API
        : Owner.PROGRAM;
  }

  private static boolean startsWithAny(String name, String[] prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
