package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

/** What {@code coda run} tells the JIT of the ranks. */
class CompilerFlagsIT extends EndToEnd {
  /** The JVM ignores a pattern that a renaming has left behind. */
  @Test
  void everyPatternNamesCodeOfCoda() throws IOException, ClassNotFoundException {
    sandbox.withMain(
        """
        MPI.Init(args);
        java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().forEach(System.out::println);
        MPI.Finalize();
        """);
    List<String> flags =
        succeed(sandbox.runWithAgent("multicore", 1, "Main"))
            .out()
            .lines()
            .filter(flag -> flag.startsWith("-XX:CompileCommand=") && flag.contains("::"))
            .toList();

    assertThat(flags).isNotEmpty();
    URL[] classPath = {Sandbox.CODA_JAR.toUri().toURL()};
    try (JarFile jar = new JarFile(Sandbox.CODA_JAR.toFile());
        URLClassLoader loader = new URLClassLoader(classPath, null)) {
      for (String flag : flags) {
        String[] pattern = flag.split(",", -1)[1].split("::", -1);
        assertThat(pattern[0]).startsWith("io.codaprof.internal.");
        if (pattern[0].endsWith("*")) {
          String start = pattern[0].replace("*", "").replace('.', '/');
          assertThat(jar.stream().map(JarEntry::getName).anyMatch(name -> name.startsWith(start)))
              .as(flag)
              .isTrue();
        } else {
          assertThat(loader.loadClass(pattern[0]).getDeclaredMethods())
              .as(flag)
              .extracting(Method::getName)
              .anyMatch(name -> pattern[1].equals("*") || pattern[1].equals(name));
        }
      }
    }
  }
}
