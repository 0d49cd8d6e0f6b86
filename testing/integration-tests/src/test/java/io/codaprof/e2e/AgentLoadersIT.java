package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent finds the code, and the code's rank, wherever the classes come from. */
@Tag("every-jdk")
class AgentLoadersIT extends EndToEnd {
  private static void tool(String name, Object... arguments) {
    String[] words = List.of(arguments).stream().map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }

  /** Runs a plug-in from outside the class path, in the loader that the expression makes. */
  private Command.Result runPlugin(String device, String loader) {
    Path source =
        sandbox.write(
            "Plugin.java",
            """
            public class Plugin implements java.util.function.IntSupplier {
              public int getAsInt() {
                int sum = 0;
                for (int i = 0; i < 5; i++) synchronized (this) { sum += i; }
                return sum;
              }
            }
            """);
    tool("javac", "-d", sandbox.file("plugin"), source);
    sandbox.withMain(
        """
        MPI.Init(args);
        java.net.URL[] urls = {Path.of("plugin").toUri().toURL()};
        ClassLoader loader = %s;
        Object plugin = loader.loadClass("Plugin").getConstructor().newInstance();
        int sum = 0;
        for (int i = 0; i <= MPI.COMM_WORLD.Rank(); i++) {
          sum += ((java.util.function.IntSupplier) plugin).getAsInt();
        }
        System.out.println(sum);
        MPI.Finalize();
        """
            .formatted(loader));
    Command.Result result = succeed(sandbox.runWithAgent(device, 2, "Main"));
    assertThat(result.out().lines()).containsExactlyInAnyOrder("10", "20");
    return result;
  }

  @Test
  void aLoaderWhoseParentIsNullIsMeasured() {
    Command.Result result = runPlugin("niodev", "new java.net.URLClassLoader(urls, null)");

    assertThat(result.err()).doesNotContain("warning");
    assertThat(sandbox.profile().visitsByRank("Main.main > Plugin.getAsInt"))
        .isEqualTo(Map.of(0, 1L, 1, 2L));
  }

  @Test
  void aLoaderWhoseParentIsNullRunsWhereRanksShareAJvm() {
    Command.Result result = runPlugin("multicore", "new java.net.URLClassLoader(urls, null)");

    assertThat(result.err().lines())
        .filteredOn(line -> line.contains("warning"))
        .hasSizeLessThan(2);
    assertThat(sandbox.profile().visitsByRank("Main.main")).isEqualTo(Map.of(0, 1L, 1, 1L));
  }

  @Test
  void aChildOfARanksLoaderBelongsToThatRank() {
    runPlugin("multicore", "new java.net.URLClassLoader(urls, Main.class.getClassLoader())");

    assertThat(sandbox.profile().visitsByRank("Main.main > Plugin.getAsInt"))
        .isEqualTo(Map.of(0, 1L, 1, 2L));
  }

  @Test
  void aLoaderThatHidesCodaIsSkippedWithOneWarning() {
    Command.Result result =
        runPlugin(
            "multicore",
            """
            new java.net.URLClassLoader(urls, null) {
              @Override protected Class<?> loadClass(String name, boolean resolve)
                  throws ClassNotFoundException {
                return name.startsWith("java.") ? super.loadClass(name, resolve) : findClass(name);
              }
            }""");

    assertThat(result.err().lines()).filteredOn(line -> line.contains("warning")).hasSize(1);
    assertThat(sandbox.profile().regions()).contains("Main.main").doesNotContain("Plugin.getAsInt");
  }

  @Test
  void anApplicationOnTheModulePathIsMeasured() {
    tool(
        "javac",
        "-d",
        sandbox.file("modules/app"),
        sandbox.write("module-info.java", "module app {}"),
        sandbox.write(
            "Main.java",
            """
            package app;
            public class Main {
              static int sum(int n) { int s = 0; while (n > 0) s += n--; return s; }
              public static void main(String[] args) throws Exception {
                Thread.sleep(1);
                System.out.print(Main.class.getModule() + " " + sum(4));
              }
            }
            """));

    Command.Result result =
        succeed(sandbox.java(Sandbox.AGENT, "-p", "modules", "-m", "app/app.Main"));

    assertThat(result.out()).isEqualTo("module app 10");
    assertThat(sandbox.profile().visitsBelow("app.Main.main", ""))
        .containsEntry("app.Main.sum", 1L)
        .containsEntry("Thread.sleep", 1L);
  }

  /** The jar's protobuf and ASM share only their names with the real ones, so any mix-up fails. */
  @ParameterizedTest
  @ValueSource(strings = {"multicore", "niodev"})
  void aFatJarKeepsItsOwnLibrariesAndMpj(String device) throws IOException {
    String library =
        """
        package %s;
        public class %s { public static String own() { String s = ""; while (s.isEmpty()) s = "own"; return s; } }
        """;
    sandbox
        .withClass("ClassReader", library.formatted("org.objectweb.asm", "ClassReader"))
        .withClass(
            "CodedOutputStream", library.formatted("com.google.protobuf", "CodedOutputStream"))
        .withMain(
            """
            MPI.Init(args);
            MPI.COMM_WORLD.Barrier();
            System.out.println(org.objectweb.asm.ClassReader.own() + " "
                + com.google.protobuf.CodedOutputStream.own());
            MPI.Finalize();
            """);
    try (ZipFile mpj = new ZipFile(Sandbox.MPJ_HOME.resolve("lib/mpj.jar").toFile())) {
      for (ZipEntry entry : mpj.stream().toList()) {
        if (entry.getName().matches("mpi/\\w[\\w$]*\\.class")) {
          Files.createDirectories(sandbox.file("classes/mpi"));
          Files.copy(mpj.getInputStream(entry), sandbox.file("classes/" + entry.getName()));
        }
      }
    }
    tool("jar", "cfe", sandbox.file("fat.jar"), "Main", "-C", sandbox.file("classes"), ".");

    Command.Result result =
        succeed(
            sandbox.coda(
                "run",
                "-np",
                2,
                "--device",
                device,
                "-o",
                "out",
                "-Xverify:all",
                "-jar",
                "fat.jar"));

    assertThat(result.out().lines()).containsExactly("own own", "own own");
    assertThat(result.err()).doesNotContain("warning");
    Profile profile = sandbox.profile();
    assertThat(profile.select("//region[paradigm='compiler']/name")).containsExactly("Main.main");
    assertThat(profile.visitsByRank("Main.main > MPI_Barrier")).isEqualTo(Map.of(0, 1L, 1, 1L));
  }

  @Test
  void aLambdaIsOneRegionOnFourJvmsAndInTwoRuns() {
    sandbox.withMain(
        """
        MPI.Init(args);
        Runnable lambda = () -> { for (int i = 0; i < 3; i++) Thread.yield(); };
        // The JVM numbers the classes behind lambdas in the order of their first use.
        if (MPI.COMM_WORLD.Rank() % 2 == 1) { Runnable other = Thread::yield; other.run(); }
        lambda.run();
        MPI.Finalize();
        """);
    Set<String> names = new HashSet<>();

    for (String device : List.of("niodev", "multicore")) {
      succeed(
          sandbox.coda(
              "run", "-np", 4, "--device", device, "-o", device, "-cp", "classes", "Main"));

      Profile profile = new Profile(sandbox.file(device + "/profile.cubex"));
      assertThat(profile.visitsByRank("Main.main > Main.lambda$main$0"))
          .isEqualTo(Map.of(0, 1L, 1, 1L, 2, 1L, 3, 1L));
      names.addAll(profile.select("//region[paradigm='compiler']/name"));
    }

    assertThat(names).containsExactlyInAnyOrder("Main.main", "Main.lambda$main$0");
  }

  @Test
  void ranksThatShareTheCommonPoolGetTheirOwnWork() {
    sandbox.withMain(
        """
        MPI.Init(args);
        MPI.COMM_WORLD.Barrier();
        java.util.stream.IntStream.range(0, 200 * (MPI.COMM_WORLD.Rank() + 1)).parallel().forEach(i -> {
          try { Thread.sleep(1); } catch (InterruptedException e) { throw new IllegalStateException(e); }
        });
        MPI.Finalize();
        """);

    succeed(
        sandbox.runWithAgent(
            "multicore", 3, "-Djava.util.concurrent.ForkJoinPool.common.parallelism=3", "Main"));

    Profile profile = sandbox.profile();
    for (String path : List.of("Main.lambda$main$0", "Main.lambda$main$0 > Thread.sleep")) {
      Map<Integer, Long> visits = profile.visitsByRank("THREADS > " + path);
      assertThat(visits).isNotEmpty();
      profile
          .visitsByRank("Main.main > " + path)
          .forEach((rank, n) -> visits.merge(rank, n, Long::sum));
      assertThat(visits).isEqualTo(Map.of(0, 200L, 1, 400L, 2, 600L));
    }
  }
}
