package io.codaprof.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalyzeCommandTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "profile.cubex, rw-------",
    "profile.cubex, rw-rw-r--",
    "trace-1/0.codalog, rw-r-----"
  })
  void anAnalysisIsAsReadableAsTheProfileOrElseTheLogs(String model, String mode)
      throws IOException {
    SyntheticThread.write(directory, new Header("1", 0, 1, 1, Map.of()), own -> {});
    Path file = directory.resolve(model);
    file.toFile().createNewFile();
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));

    Path analysis = AnalyzeCommand.upToDate(Trace.open(directory.resolve("trace-1")));

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(analysis)))
        .isEqualTo(mode);
  }
}
