package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.testing.Command;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsIT extends EndToEnd {
  private static final String HELLO = "io.codaprof.examples.Hello";
  private static final String VALID = "none, sum, set, key, callpath, cluster";

  @Test
  void codaRunRefusesABadValueBeforeItStarts() {
    Command.Result result = sandbox.run("niodev", 2, HELLO).env("CODA_AGGREGATION", "keys").run();

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("CODA_AGGREGATION", "keys", VALID).hasLineCount(1);
    assertThat(sandbox.directory()).isEmptyDirectory();
  }

  /** The solver first uses Coda before {@code MPI.Init}, and Hello after it. */
  @ParameterizedTest
  @ValueSource(strings = {"multicore", "niodev", "hybdev"})
  void aBadValueLeavesMpjsLauncherNotWaiting(String device) {
    for (String program : new String[] {HELLO, "io.codaprof.examples.heat.HeatSolver"}) {
      Command.Result result = sandbox.mpjrun(device, 2, "-Dcoda.aggregation=keys", program).run();

      assertThat(result.all()).contains("keys", VALID).doesNotContain("verified");
      assertThat(sandbox.file("out/profile.cubex")).doesNotExist();
    }
  }

  @Test
  void anOptionWinsAndAMisspeltNameWarnsOnce() {
    Command.Result result =
        succeed(
            sandbox
                .run("niodev", 2, "--aggregation", "Thread_Sum", "-Dcoda.aggregation=set", HELLO)
                .env("CODA_AGGREGATION", "key")
                .env("CODA_COMPRES", "on"));

    assertThat(result.err()).containsOnlyOnce("Did you mean CODA_COMPRESS?");
    assertThat(sandbox.profile().attribute("Coda::aggregation")).isEqualTo("sum");
  }

  @Test
  void configListsEverySettingWithItsSource() {
    String out = succeed(sandbox.coda("config").env("CODA_AGGREGATION", "key")).out();

    assertThat(out).contains("= key  (from CODA_AGGREGATION)", "-Dcoda.aggregation=key");
    for (Setting<?> setting : Setting.ALL) {
      assertThat(out).contains(setting.variable(), setting.help(), setting.validValues());
    }
  }

  @Test
  void theFlagsOfConfigSurviveAShell() {
    String name = "it's $HOME; a \"b\"";
    String flags = succeed(sandbox.coda("config", "--flags").env("CODA_NODE_NAME", name)).out();

    assertThat(succeed(Command.of("sh", "-c", "printf %s " + flags)).out())
        .isEqualTo("-Dcoda.node_name=" + name);
  }
}
