package io.codaprof.internal.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** An OTF2 archive that {@code otf2check.py} has accepted, with the sums that it printed. */
public final class Otf2Check {
  private static final String MODULES = "usr/lib/python3/dist-packages";
  private static final Path INSTALLED = Path.of("/" + MODULES);
  private static final Path UNPACKED = Prerequisites.checkout().resolve(".tools/debian/" + MODULES);
  private static final Path SCRIPT =
      Prerequisites.checkout().resolve("testing/test-support/src/main/python/otf2check.py");

  /** The library spins on a truncated file. */
  private static final Duration LIMIT = Duration.ofMinutes(1);

  private final String output;

  /** Skips the test without Debian's python3-otf2. */
  public Otf2Check(Path directory) {
    Prerequisites.require(
        Stream.of(INSTALLED, UNPACKED).anyMatch(each -> Files.exists(each.resolve("otf2"))),
        "python3-otf2, which scripts/setup-tools provides");
    Path anchor = directory.resolve("traces.otf2");
    succeed(Command.of("otf2-print", "--silent", "-Werror", anchor));
    output =
        succeed(
            Command.of("python3", "-B", SCRIPT, anchor)
                .env("PYTHONPATH", UNPACKED + ":" + INSTALLED));
  }

  /** The fields of the lines of one kind, such as {@code path} or {@code message}. */
  public List<List<String>> rows(String kind) {
    return output
        .lines()
        .filter(line -> line.startsWith(kind + "\t"))
        .map(line -> Stream.of(line.split("\t", -1)).skip(1))
        .map(fields -> fields.map(field -> URLDecoder.decode(field, UTF_8)).toList())
        .toList();
  }

  /** The same, with a bar between the fields. */
  public List<String> lines(String kind) {
    return rows(kind).stream().map(fields -> String.join("|", fields)).toList();
  }

  private static String succeed(Command command) {
    Command.Result result = command.timeout(LIMIT).run();
    assertEquals(0, result.status(), result::err);
    assertEquals("", result.err());
    return result.out();
  }
}
