package io.codaprof.internal.cli.launcher;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * How one JVM of a job has ended.
 *
 * @param measured false if the program ran without the agent and never called Coda
 * @param host empty on the launcher's machine, or if unknown
 * @param account what follows the JVM's name in a message
 */
record JvmEnd(
    int jvm, int status, boolean finalized, boolean measured, String host, String account) {

  static JvmEnd exited(int jvm, int status, boolean finalized, boolean measured, String host) {
    return new JvmEnd(jvm, status, finalized, measured, host, "ended with status " + status);
  }

  /** The end of a JVM that gave no exit status. */
  static JvmEnd failed(int jvm, String host, String account) {
    return new JvmEnd(jvm, 1, false, true, host, account);
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(jvm);
    out.writeInt(status);
    out.writeBoolean(finalized);
    out.writeBoolean(measured);
  }

  static JvmEnd read(DataInput in, String host) throws IOException {
    return exited(in.readInt(), in.readInt(), in.readBoolean(), in.readBoolean(), host);
  }
}
