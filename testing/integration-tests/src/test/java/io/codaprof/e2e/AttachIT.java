package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.CODA_JAR;
import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way to get the agent into a program that knows nothing of Coda. */
@Tag("every-jdk")
class AttachIT extends EndToEnd {
  private static final String RAYS = "io.codaprof.examples.rays.";
  private static final String TRACER = RAYS + "RayTracer";
  private static final String AGENT = "-javaagent:" + CODA_JAR;

  private Profile checkTracer(Command command) {
    String output = succeed(command).all();
    assertThat(output).contains("verified", "profile.cubex").doesNotContain("warning", "error");
    Profile profile = sandbox.profile();
    assertThat(profile.visitsOfRegion(RAYS + "RayTracer.renderRow"))
        .isEqualTo(Map.of(0, 7L, 1, 7L, 2, 6L));
    return profile;
  }

  private Path copy(Path file, String relative) throws IOException {
    Files.createDirectories(sandbox.file(relative).getParent());
    return Files.copy(file, sandbox.file(relative));
  }

  @ParameterizedTest
  @ValueSource(strings = {"multicore", "niodev", "hybdev"})
  void onMpjsOwnLine(String device) {
    sandbox.write("my.filter", "SCOREP_REGION_NAMES_BEGIN EXCLUDE *.shade");
    String flag = AGENT + "=exclude=*.light,*.Shape$*,aggregation=sum,filtering_file=my.filter";

    Profile profile =
        checkTracer(
            sandbox.mpjrunWithoutCoda(
                device, 3, Sandbox.NATIVE_ACCESS, flag, TRACER, "--size", 20));

    assertThat(profile.attribute("Coda::aggregation")).isEqualTo("sum");
    assertThat(profile.attribute("Coda::device")).isEqualTo(device);
    assertThat(profile.regions())
        .contains(RAYS + "Scene.trace", "MPI_Gather")
        .noneMatch(name -> name.matches(".*(\\.light|\\.shade|Shape\\$.*)"));
  }

  @ParameterizedTest
  @CsvSource({
    "multicore, aggregation=keys, 'none, sum, set'",
    "niodev, filtering_file=bad.filter, line 2 of",
    "hybdev, filtering_file=absent.filter, no such file"
  })
  void aBadSettingLeavesMpjsLauncherNotWaiting(String device, String arguments, String message) {
    sandbox.write("bad.filter", "\nEXCLUDE *");

    Command.Result result =
        sandbox.mpjrunWithoutCoda(device, 2, AGENT + "=" + arguments, TRACER, "--size", 20).run();

    assertThat(result.all()).contains(message).doesNotContain("verified");
    assertThat(sandbox.file("out/profile.cubex")).doesNotExist();
  }

  @Test
  void inJavaToolOptionsMpjsLauncherWritesNothing() {
    checkTracer(
        sandbox
            .mpjrunWithoutCoda("multicore", 3, TRACER, "--size", 20)
            .env("JAVA_TOOL_OPTIONS", Sandbox.NATIVE_ACCESS + " " + AGENT));

    assertThat(sandbox.directory().toFile().list()).containsExactly("out");
    assertThat(sandbox.file("out").toFile().list()).containsOnly("profile.cubex", "coda.cfg");
  }

  @Test
  void inJavaToolOptionsCodaRunWritesNothingAndAddsNoSecondAgent() {
    checkTracer(
        sandbox
            .runWithAgent("niodev", 3, TRACER, "--size", 20)
            .env("JAVA_TOOL_OPTIONS", Sandbox.NATIVE_ACCESS + " " + AGENT));

    assertThat(sandbox.directory().toFile().list()).containsExactly("out");
  }

  @Test
  void theUsersOwnFlagMayNameARenamedJar() throws IOException {
    String flag = "-javaagent:" + copy(CODA_JAR, "my tools/profiler.jar") + "=aggregation=set";

    Profile profile =
        checkTracer(
            sandbox.runWithAgent("hybdev", 3, Sandbox.NATIVE_ACCESS, flag, TRACER, "--size", 20));

    assertThat(profile.attribute("Coda::aggregation")).isEqualTo("set");
  }

  @Test
  void codaMayLieInAPathWithBlanksAndEqualSigns() throws IOException {
    String home = "my os=linux/";
    for (String jar :
        List.of(
            "tools/cli/target/coda-cli.jar",
            "tools/cli/target/cli-starter.jar",
            "mpj-runtime/target/coda.jar")) {
      copy(Sandbox.CHECKOUT.resolve(jar), home + jar);
    }

    checkTracer(
        sandbox.command(
            List.of(
                "java",
                "-jar",
                home + "tools/cli/target/coda-cli.jar",
                "run",
                "-np",
                3,
                "-o",
                "out"),
            List.of("-cp", Sandbox.EXAMPLES),
            TRACER,
            "--size",
            20));
  }
}
