package io.codaprof.internal.agent.mpi;

import java.lang.instrument.ClassFileTransformer;

/** Puts probes into MPJ's own classes. */
public final class MpiTransformer implements ClassFileTransformer {
  public MpiTransformer() {}
}
