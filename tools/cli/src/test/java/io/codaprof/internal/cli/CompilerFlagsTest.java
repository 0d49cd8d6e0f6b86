package io.codaprof.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CompilerFlagsTest {
  /** The JVM ignores a pattern that a renaming has left behind. */
  @Test
  void everyPatternNamesCodeOfCoda() throws ClassNotFoundException {
    List<String> flags = CompilerFlags.after(List.of("-Xmx1g"));
    assertThat(flags).hasSizeGreaterThan(1).startsWith("-XX:CompileCommand=quiet");
    for (String flag : flags.subList(1, flags.size())) {
      String[] pattern = flag.split(",", -1)[1].split("::", -1);
      assertThat(pattern[0]).startsWith("io.codaprof.internal.");
      if (pattern[0].endsWith(".*")) {
        String folder = pattern[0].replace(".*", "").replace('.', '/');
        assertThat(getClass().getClassLoader().getResource(folder)).as(flag).isNotNull();
      } else {
        assertThat(Class.forName(pattern[0]).getDeclaredMethods())
            .as(flag)
            .extracting(Method::getName)
            .anyMatch(name -> pattern[1].equals("*") || pattern[1].equals(name));
      }
    }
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
