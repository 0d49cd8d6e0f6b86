package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Coda leaves a program's properties, stack, libraries and child processes as they are. */
class SurroundingsIT extends EndToEnd {
  @ParameterizedTest
  @ValueSource(strings = {"copied flags", "environment", "mpjrun"})
  void aChildJvmLeavesTheJobsProfileInPlace(String route) {
    sandbox.withClass(
        "Plot",
        "class Plot { public static void main(String[] a) { System.out.println(\"plotted\"); } }");
    sandbox.withMain(
        """
        MPI.Init(args);
        MPI.COMM_WORLD.Barrier();
        MPI.Finalize();
        var words = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        if (System.getenv("JAVA_TOOL_OPTIONS") == null) {
          words.addAll(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());
        }
        words.addAll(List.of("-cp", "classes", "Plot"));
        new ProcessBuilder(words).inheritIO().start().waitFor();
        """);
    Command job =
        route.equals("mpjrun")
            ? sandbox.mpjrunWithoutCoda("multicore", 1, Sandbox.AGENT, "Main")
            : sandbox.runWithAgent("multicore", 1, "Main");
    if (route.equals("environment")) {
      job = job.env("JAVA_TOOL_OPTIONS", Sandbox.AGENT + "=experiment_directory=out");
    }

    assertThat(succeed(job).out()).contains("plotted");

    assertThat(sandbox.profile().regions()).contains("MPI_Barrier");
    assertThat(sandbox.file("out"))
        .isDirectoryRecursivelyContaining("glob:**/child-*/profile.cubex");
  }

  @Test
  void theProgramSeesOnlyItsOwnPropertiesAndKeepsItsDepth() throws IOException {
    sandbox.withClass(
        "Deep", "class Deep { static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); } }");
    sandbox.withMain(
        """
        MPI.Init(args);
        System.out.print(Deep.down(40_000) + " ");
        MPI.Finalize();
        System.out.print(System.getProperties().stringPropertyNames().stream().filter(n -> n.contains("coda")).toList());
        """);
    Path odd = Files.createDirectory(sandbox.file("run 12:30,n=4"));
    Files.move(sandbox.file("classes"), odd.resolve("classes"));

    Command job = sandbox.runWithAgent("multicore", 1, "-Xint", "-Dcoda.misspelt=1", "Main");

    assertThat(succeed(job.in(odd)).out()).isEqualTo("40000 [coda.misspelt]");
    assertThat(odd.resolve("out/profile.cubex")).exists();
  }

  @Test
  void aRerunSetsNoPropertyAndLeavesTheTimeZoneToTheProgram() {
    sandbox.withMain(
        """
        System.out.println(new TreeSet<>(System.getProperties().stringPropertyNames()));
        System.setProperty("user.timezone", "Asia/Tokyo");
        System.out.println(TimeZone.getDefault().getID());
        """);
    sandbox.write("out/profile.cubex", "earlier");

    String measured = succeed(sandbox.java(Sandbox.AGENT, "-cp", "classes", "Main")).out();

    assertThat(measured).doesNotContain("user.timezone", "coda").contains("Asia/Tokyo");
  }

  @Test
  void logsOpenWithANoexecTemporaryDirectoryAndAForeignZstd() throws IOException {
    Prerequisites.require(
        Command.of("unshare", "-rm", "true").run().status() == 0,
        "a noexec mount needs unshare --mount");
    Path files = Sandbox.CHECKOUT.resolve("testing/compatibility/releases/0.1.0/files");
    Files.createDirectory(sandbox.file("noexec"));
    Path spare = Files.createDirectory(sandbox.file("spare"));

    succeed(
        sandbox
            .command(
                List.of(
                    "unshare",
                    "-rm",
                    "sh",
                    "-c",
                    "mount -t tmpfs -o noexec x noexec && \"$@\"",
                    "sh"),
                List.of(Sandbox.CODA, "predict", files.resolve("traced"), "--ignore-threads"),
                List.of("--machine", files.resolve("ethernet.toml"), "-o", "predicted.cubex"))
            .env("JAVA_OPTS", "-Djava.io.tmpdir=noexec -DZstdNativePath=/the/programs/own.so")
            .env("XDG_RUNTIME_DIR", spare));

    assertThat(sandbox.file("predicted.cubex")).exists();
    assertThat(spare).isEmptyDirectory();
  }
}
