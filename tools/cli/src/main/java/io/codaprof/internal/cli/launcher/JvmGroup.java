package io.codaprof.internal.cli.launcher;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** JVMs of one job, wherever they run. */
interface JvmGroup extends AutoCloseable {
  interface Plans {
    /** The plan of a JVM whose node reaches the launcher at this address. */
    JvmPlan of(int jvm, String launcherAddress);
  }

  /** Starts the JVMs with these numbers. The listener hears of each end once, on any thread. */
  void start(List<Integer> numbers, Plans plans, Consumer<JvmEnd> listener) throws IOException;

  /** Before the start: where to put what the JVMs leave on disks that this machine cannot see. */
  default void handOverTo(NodeResults results) {}

  /** Has every rank save a snapshot soon. */
  void requestSnapshot();

  /** Ends what still runs, and waits for it. May happen on any thread, and more than once. */
  @Override
  void close();
}
