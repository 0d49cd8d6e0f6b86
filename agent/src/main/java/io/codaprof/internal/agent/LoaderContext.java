package io.codaprof.internal.agent;

import io.codaprof.internal.agent.probe.Methods;
import io.codaprof.internal.agent.probe.Waits;

/** What the classes of one loader share. It does not keep the loader alive. */
record LoaderContext(Hierarchy hierarchy, Triviality triviality, boolean seesProbes) {
  private static final Class<?>[] PROBES = {Methods.class, Waits.class};

  /**
   * Also tells the JVM where the loader finds the probes. Asking it later, in the midst of the
   * program's code, could throw there: a handler for a full heap may hold the first call to one.
   */
  static LoaderContext of(ClassLoader loader) {
    boolean seesProbes = true;
    try {
      for (Class<?> probes : PROBES) {
        seesProbes &= Class.forName(probes.getName(), true, loader) == probes;
      }
    } catch (ClassNotFoundException | LinkageError | RuntimeException e) {
      seesProbes = false;
    }
    return new LoaderContext(new Hierarchy(loader), new Triviality(loader), seesProbes);
  }
}
