package io.codaprof.internal.cli.launcher;

import java.io.IOException;

/** How the JVMs of a job are started: on this machine, by srun, or over ssh. */
public interface LaunchMethod {
  LaunchMethod LOCAL = (job, secret) -> new LocalJvms();

  /** Starts nothing yet, so that the result can be closed if a signal interrupts the start. */
  JvmGroup open(Job job, String secret) throws IOException;

  /** Whether JVMs run on other machines. If not, the job listens on loopback only. */
  default boolean usesNetwork() {
    return false;
  }
}
