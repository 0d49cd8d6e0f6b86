package io.codaprof.e2e;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.Prerequisites;
import java.nio.file.Path;

/** A private cluster of the hosts login and node01 to node03, with Slurm and sshd. */
final class SlurmCluster {
  private static final Path SCRIPT =
      Sandbox.CHECKOUT.resolve("testing/integration-tests/src/test/scripts/slurm-cluster");
  private static final boolean ALLOWED =
      Command.of("sh", "-c", "unshare --net --mount --uts --pid --fork true").run().status() == 0;

  private SlurmCluster() {}

  /**
   * A bash script on the login host of a new cluster, in the sandbox and with {@code coda} on PATH.
   * Skips the test without root.
   */
  static Command shell(Sandbox sandbox, String script) {
    Prerequisites.require(ALLOWED, "the private Slurm cluster needs root, for its namespaces");
    // The sandbox has no network through which to fetch the packages.
    Sandbox.succeed(Command.of(Sandbox.CHECKOUT.resolve("scripts/setup-cluster")));
    return sandbox
        .command(SCRIPT, "bash", "-c", script)
        .env(
            "PATH",
            Sandbox.path(
                Sandbox.CODA.getParent(), Sandbox.RANK_JDK.resolve("bin"), System.getenv("PATH")));
  }
}
