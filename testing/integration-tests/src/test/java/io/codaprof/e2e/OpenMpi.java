package io.codaprof.e2e;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.Prerequisites;
import java.nio.file.Path;

/** Debian's Open MPI, with what scripts/setup-native-mpi builds for it. */
final class OpenMpi {
  private static final Command.Result SETUP =
      Command.of(Sandbox.CHECKOUT.resolve("scripts/setup-native-mpi")).run();

  private OpenMpi() {}

  /** The directory of libnativempjdev.so and mpi.jar. Skips the test if it cannot run here. */
  static Path libraries() {
    Prerequisites.require(Sandbox.CAN_ISOLATE, "Open MPI is only started under unshare --net");
    Prerequisites.require(SETUP.status() == 0, "scripts/setup-native-mpi failed: " + SETUP.err());
    return Path.of(SETUP.out().strip());
  }

  /** Lets a command find mpirun, and use it as the root that a namespace may make of the user. */
  static Command allow(Command command) {
    libraries();
    return command
        .env(
            "PATH",
            Sandbox.path(
                Sandbox.RANK_JDK.resolve("bin"),
                System.getenv("PATH"),
                Sandbox.CHECKOUT.resolve(".tools/bin")))
        .env("OMPI_ALLOW_RUN_AS_ROOT", "1")
        .env("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
  }
}
