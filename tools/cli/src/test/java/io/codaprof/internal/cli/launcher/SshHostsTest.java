package io.codaprof.internal.cli.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SshHostsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a b c   | NIODEV | 2 | {a=[0], b=[1]}
          a b c   | NIODEV | 5 | {a=[0, 1], b=[2, 3], c=[4]}
          a b a   | NIODEV | 3 | {a=[0, 2], b=[1]}
          a a b b | HYBDEV | 2 | {a=[0], b=[1]}
          """)
  void placesJvmsAsMpjDoes(String lines, Device device, int jvms, String expected) {
    assertThat(new SshHosts(List.of(lines.split(" "))).place(device, jvms)).hasToString(expected);
  }

  @Test
  void staysOnLoopbackUnlessAnotherMachineIsListed() {
    assertThat(new SshHosts(List.of("localhost", "127.0.0.2")).usesNetwork()).isFalse();
    assertThat(new SshHosts(List.of("localhost", "n1")).usesNetwork()).isTrue();
  }

  @Test
  void exportsValuesAsTheyAreButNotThoseOfThisLogin() {
    String value = "it's \"$HOME\" `a` \\\n*";
    String exports = SshHosts.exports(Map.of("V", value, "SLURM_X", "1", "BASH_FUNC_f%%", "() {"));

    assertThat(Command.of("sh", "-c", exports + "printf %s \"$V$SLURM_X\"").run().all())
        .isEqualTo(value);
  }
}
