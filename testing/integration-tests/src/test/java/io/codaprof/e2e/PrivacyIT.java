package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.Prerequisites;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What other users of the machine, and readers of a result, get to see. */
class PrivacyIT extends EndToEnd {
  @ParameterizedTest
  @ValueSource(strings = {"niodev", "hybdev"})
  void aJobOnOneMachineListensOnLoopbackOnly(String device) {
    Prerequisites.require(Sandbox.CAN_ISOLATE, "telling the job's sockets needs unshare --net");
    sandbox.withMain(
        """
        // MPJ listens only during Init, so the second JVM looks while the first waits there.
        if (args[args.length > 3 ? 5 : 0].equals("1")) {
          String sockets;
          do {
            sockets = new String(new ProcessBuilder("ss", "-Hltun").start().getInputStream().readAllBytes());
          } while (sockets.lines().count() < 3);
          System.out.print(sockets);
        }
        MPI.Init(args);
        Coda.finish();
        MPI.Finalize();
        """);
    Command job =
        device.equals("niodev")
            ? sandbox.run(device, 2, "Main")
            : sandbox.runWithAgent(device, 2, "Main");

    assertThat(succeed(job).out().lines().map(line -> line.split(" +", -1)[4]))
        .hasSize(3)
        .allMatch(address -> address.contains("127.0.0.1"));
  }

  @Test
  void argumentsAreStoredOnlyOnRequestAndNeverExported() throws IOException {
    sandbox.withMain("MPI.Init(args); MPI.Finalize();");
    succeed(sandbox.mpjrunWithoutCoda("multicore", 1, Sandbox.AGENT, "Main", "hunter2"));
    assertThat(sandbox.profile().attribute("Coda::command_line")).isEqualTo("Main");
    Path profile = sandbox.file("out/profile.cubex");
    Files.setPosixFilePermissions(profile, PosixFilePermissions.fromString("rw-------"));

    succeed(
        sandbox.runWithAgent("multicore", 1, "Main", "hunter2").env("CODA_STORE_ARGUMENTS", "on"));
    succeed(sandbox.coda("view", "out", "--export=~/page.html").env("HOME", sandbox.directory()));

    assertThat(sandbox.profile().attribute("Coda::command_line")).isEqualTo("Main hunter2");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(profile)))
        .isEqualTo("rw-------");
    String model =
        Files.readString(sandbox.file("page.html"))
            .split("id=\"coda-model\">", 2)[1]
            .split("<", 2)[0];
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(model)))) {
      assertThat(new String(in.readAllBytes(), UTF_8))
          .contains("\"Coda::command_line\":\"Main\"")
          .doesNotContain("hunter2");
    }
  }
}
