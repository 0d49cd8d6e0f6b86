package io.codaprof.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CompilerFlagsTest {
  @Test
  void theJvmIsToldToKeepQuietFirst() {
    assertThat(CompilerFlags.after(List.of("-Xmx1g")))
        .hasSizeGreaterThan(1)
        .startsWith("-XX:CompileCommand=quiet");
  }

  @Test
  void leavesAJvmAloneThatHasNoOtherCompiler() {
    assertThat(CompilerFlags.after(List.of("-XX:-TieredCompilation"))).isEmpty();
    assertThat(CompilerFlags.after(List.of("-XX:CompilationMode=high-only"))).isEmpty();
    Map<String, String> environment = Map.of("_JAVA_OPTIONS", "-Xmx1g -XX:-TieredCompilation");
    assertThat(CompilerFlags.after(JvmFlags.inEffect(List.of(), environment))).isEmpty();
  }

  @Test
  void leavesAJvmAloneThatWouldAbortWhenC2GivesUp() {
    assertThat(CompilerFlags.after(List.of("-XX:+AbortVMOnCompilationFailure"))).isEmpty();
  }
}
