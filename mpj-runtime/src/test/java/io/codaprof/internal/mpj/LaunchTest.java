package io.codaprof.internal.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "runtime.starter.MulticoreStarter /a b 4 smpdev useLocalLoader app.jar Main x y",
        "runtime.daemon.Wrapper conf 4 niodev host 40002 1 Main x y",
        "runtime.daemon.HybridStarter /a 2 hybdev useLocalLoader app.jar Main 4 2 0 conf niodev x y",
        "Main x y"
      })
  void commandLineLeavesOutMpjsStarter(String command) {
    assertThat(Launch.withoutStarter(Launch.words(command, List.of())))
        .containsExactly("Main", "x", "y");
  }

  @Test
  void blanksStayWithinTheWordsOfTheProcess() {
    assertThat(Launch.words("my app.jar a b ", List.of("java", "-jar", "my app.jar", "a b", "")))
        .containsExactly("my app.jar", "a b", "");
    assertThat(Launch.words("Main x", List.of("java", "@file"))).containsExactly("Main", "x");
  }
}
