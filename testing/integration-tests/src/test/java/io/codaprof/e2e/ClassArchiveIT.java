package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.Prerequisites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The cache makes commands faster, and changes nothing else. */
class ClassArchiveIT extends EndToEnd {
  private static final Path PROFILE =
      Prerequisites.checkout()
          .resolve("testing/compatibility/releases/0.1.0/files/runs/sample.p2.n2.cubex");

  private Command report() {
    return sandbox.coda("report", PROFILE).env("XDG_CACHE_HOME", sandbox.directory());
  }

  @Test
  void aReportIsTheSameWithAnArchiveABrokenOneAndNoHome() throws Exception {
    Command.Result first = succeed(report());
    Path cache = sandbox.directory().resolve("coda").toFile().listFiles()[0].toPath();
    Path archive = awaitArchive(cache);

    // With this flag, the JVM fails unless it can use the archive.
    Path log = sandbox.directory().resolve("classes.log");
    succeed(
        sandbox.command(
            "java",
            "-Xshare:on",
            "-XX:SharedArchiveFile=" + archive,
            "-Xlog:class+load:file=" + log,
            "-jar",
            Sandbox.CHECKOUT.resolve("tools/cli/target/coda-cli.jar").toRealPath(),
            "report",
            PROFILE,
            "--view",
            "imbalance"));
    assertThat(log)
        .content()
        .contains("picocli.CommandLine source: shared objects file")
        // The first report had another view.
        .containsPattern("SystemSheets\\$\\$Lambda\\S* source: shared objects file")
        .doesNotContainPattern("SystemSheets\\$\\$Lambda\\S* source: io");
    assertThat(report().run()).isEqualTo(first);

    Files.delete(archive);
    Files.writeString(archive, "no archive");
    assertThat(report().run()).isEqualTo(first);
    assertThat(report().withoutEnv("XDG_CACHE_HOME").withoutEnv("HOME").run()).isEqualTo(first);
  }

  /** The last step of making it deletes the list of classes. */
  private static Path awaitArchive(Path cache) throws Exception {
    try (WatchService watcher = cache.getFileSystem().newWatchService()) {
      cache.register(watcher, ENTRY_DELETE);
      String[] names = cache.toFile().list();
      while (names.length != 1 || !names[0].endsWith(".jsa")) {
        WatchKey key = watcher.poll(3, TimeUnit.MINUTES);
        assertThat(key).as("a change in the cache").isNotNull();
        key.pollEvents();
        key.reset();
        names = cache.toFile().list();
      }
      return cache.resolve(names[0]);
    }
  }
}
