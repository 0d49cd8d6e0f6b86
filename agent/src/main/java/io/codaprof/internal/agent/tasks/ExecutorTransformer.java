package io.codaprof.internal.agent.tasks;

import io.codaprof.internal.Log;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.tasks.CarriedTask;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads the JDK's executors with probes in them. It does not retransform, since the right to do so
 * is asked for in the manifest and would burden every run.
 */
public final class ExecutorTransformer implements ClassFileTransformer {
  private static final String PACKAGE = "java/util/concurrent/";
  private static final String WOVEN = "";

  /** By simple name: {@link #WOVEN}, or why not. */
  private final Map<String, String> outcomes = new ConcurrentHashMap<>();

  private final Map<String, Consumer<ExecutorWeaver>> edits = ExecutorWeaver.CLASSES;

  private ExecutorTransformer() {}

  /**
   * Warns of what it cannot change, which then runs as it is.
   *
   * @param carries whether tasks are carried, and not only traced
   */
  public static void install(Instrumentation instrumentation, boolean carries) {
    TaskProbes.carries = carries;
    if (TaskProbes.class.getClassLoader() != null) {
      warn("any executor", "the agent's jar is not named coda.jar");
      return;
    }
    // Initializes the probes here, and not in the midst of a pool's code.
    TaskProbes.discarded(new Object(), new Object());
    if (carries) {
      CarriedTask.expectAgent();
    }
    ExecutorTransformer transformer = new ExecutorTransformer();
    instrumentation.addTransformer(transformer);
    // Loaded now, since a class that first loads inside some transformer escapes all of them.
    for (String name : transformer.edits.keySet()) {
      if (load(name)) {
        String outcome =
            transformer.outcomes.getOrDefault(
                name, "it was loaded before Coda started; put Coda's -javaagent first");
        if (!outcome.equals(WOVEN)) {
          warn(name, outcome);
        }
      }
    }
    instrumentation.removeTransformer(transformer);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (internalName == null || !internalName.startsWith(PACKAGE)) {
      return null;
    }
    String name = internalName.substring(PACKAGE.length());
    Consumer<ExecutorWeaver> edit = edits.get(name);
    if (edit == null) {
      return null;
    }
    try {
      byte[] woven = ExecutorWeaver.weave(original, edit);
      outcomes.put(name, WOVEN);
      return woven;
    } catch (RuntimeException | LinkageError e) {
      outcomes.put(name, "Coda does not know this JDK's version of it (" + e + ")");
      return null;
    }
  }

  /** Whether this JDK has the class. */
  private static boolean load(String name) {
    try {
      Class.forName(PACKAGE.replace('/', '.') + name, false, null);
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  private static void warn(String where, String cause) {
    Log.warn(
        (TaskProbes.carries
                ? Setting.CARRY_TASKS.variable() + " has no effect on "
                : "the trace will lack the tasks of ")
            + where
            + ": "
            + cause
            + ". Coda.carrying works without it.");
  }
}
