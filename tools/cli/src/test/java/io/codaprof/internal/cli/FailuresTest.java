package io.codaprof.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.junit.jupiter.api.Test;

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
}
