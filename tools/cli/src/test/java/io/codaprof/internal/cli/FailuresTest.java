package io.codaprof.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.codaprof.internal.predict.machine.MachineFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailuresTest {
  @Test
  void namesTheCauseAndARemedyOnOneLine() {
    assertThat(Failures.explain(new UncheckedIOException(new NoSuchFileException("a/b"))))
        .isEqualTo("a/b: no such file or directory. Check the path.");
    assertThat(Failures.explain(new AccessDeniedException("a")))
        .startsWith("a: permission denied.");
    assertThat(Failures.explain(new IOException("Disk quota exceeded")))
        .startsWith("Disk quota exceeded. Check");
    assertThat(Failures.explain(new OutOfMemoryError())).hasLineCount(1).contains("JAVA_OPTS=-Xmx");
  }

  @Test
  void aRemedyFitsItsCauseOrIsLeftOut() {
    assertThat(Failures.explain(new IOException("No space left on device")))
        .endsWith("Free some space, or write to another disk.");
    assertThat(Failures.explain(new IOException("a (Too many open files)"))).contains("ulimit -n");
    assertThat(Failures.explain(new IOException("Input/output error")))
        .isEqualTo("Input/output error.");
    assertThat(Failures.explain(new OutOfMemoryError("unable to create native thread")))
        .contains("ulimit -u")
        .doesNotContain("-Xmx");
  }

  @Test
  void anUnknownKeyEndsWithItsSuggestion(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("m.toml"), "format = 1\nnods = 2\n");
    assertThat(Failures.explain(catchThrowable(() -> MachineFile.readDescribed(file))))
        .endsWith("Did you mean nodes, above the first heading?");
  }

  @Test
  void anOptionsTimeTakesAUnitOrSaysHowToWriteOne() {
    assertThat(new TimeConverter.Microseconds().convert("2 s")).isEqualTo(2);
    assertThat(new TimeConverter.Microseconds().convert("1")).isEqualTo(1e-6);
    assertThat(catchThrowable(() -> new TimeConverter.Seconds().convert("2G")))
        .hasMessageContaining("1.5s");
  }
}
