package io.codaprof.internal.agent;

import io.codaprof.internal.agent.probe.Methods;
import io.codaprof.internal.agent.probe.Origin;

/** What the classes of one loader share. It does not keep the loader alive. */
record LoaderContext(Origin origin, Hierarchy hierarchy, boolean seesProbes) {
  static LoaderContext of(ClassLoader loader) {
    boolean seesProbes;
    try {
      seesProbes = Class.forName(Methods.class.getName(), false, loader) == Methods.class;
    } catch (ClassNotFoundException | LinkageError | RuntimeException e) {
      seesProbes = false;
    }
    return new LoaderContext(new Origin(loader), new Hierarchy(loader), seesProbes);
  }
}
