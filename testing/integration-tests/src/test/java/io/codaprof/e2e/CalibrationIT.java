package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.machine.MachineFile;
import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code coda predict --calibrate} on real MPJ. Nothing here judges speed. */
class CalibrationIT {
  @ParameterizedTest
  @CsvSource({"multicore, -1", "niodev, 131064"})
  void writesAMachineWithTheEagerLimitOfTheDevice(String device, long limit, @TempDir Path folder)
      throws IOException {
    Sandbox sandbox = new Sandbox(folder);
    Command.Result result =
        Sandbox.succeed(
            sandbox
                .coda("predict", "--calibrate", "--device", device, "-o", "here.toml")
                .env("JAVA_OPTS", "-XX:ActiveProcessorCount=1"));

    Machine machine = MachineFile.read(sandbox.file("here.toml"));
    assertThat(machine.eagerLimit()).isEqualTo(limit);
    assertThat(machine.overhead()).isPositive();
    assertThat(result.err()).contains("only one core", "Wrote here.toml");
    assertThat(sandbox.file("here.toml")).content().contains("# Warning: only one core", device);
  }

  @Test
  void keepsAnExistingFile(@TempDir Path folder) {
    Sandbox sandbox = new Sandbox(folder);
    Path file = sandbox.write("here.toml", "mine");
    Command.Result result = sandbox.coda("predict", "--calibrate", "-o", file).run();

    assertThat(result.status()).isNotZero();
    assertThat(result.err()).contains("--force").doesNotContain("Measuring");
    assertThat(file).hasContent("mine");
  }
}
