package io.codaprof.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class TextBarTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private long millis;
  private final TextBar bar =
      new TextBar("reading a\033b", new PrintStream(screen, true, UTF_8), () -> millis * 1_000_000);

  @Test
  void shortWorkShowsNothing() {
    millis = 499;
    bar.at(1, 2);
    bar.close();

    assertThat(screen.size()).isZero();
  }

  @Test
  void longWorkIsDrawnSparinglyAndErased() {
    millis = 500;
    bar.at(1, 4);
    bar.at(2, 4);
    bar.close();
    millis = 5000;
    bar.at(3, 4);

    assertThat(screen.toString(UTF_8))
        .isEqualTo("\r\033[K[coda] reading a?b [#####---------------] 25%\r\033[K");
  }
}
