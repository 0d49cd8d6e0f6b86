package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TroubleshootingIT {
  @Test
  void everyHeadingQuotesAMessageOfTheProduct() throws IOException {
    Path checkout = Prerequisites.checkout();
    StringBuilder code = new StringBuilder();
    try (Stream<Path> modules = Files.walk(checkout, 2)) {
      for (Path sources : modules.map(module -> module.resolve("src/main/java")).toList()) {
        try (Stream<Path> files = Files.exists(sources) ? Files.walk(sources) : Stream.empty()) {
          for (Path file : files.filter(Files::isRegularFile).toList()) {
            code.append(Files.readString(file).replaceAll("\"\\s*\\+\\s*\"", ""));
          }
        }
      }
    }
    List<String> quoted =
        Files.readAllLines(checkout.resolve("docs/troubleshooting.md")).stream()
            .filter(line -> line.startsWith("### "))
            .flatMap(line -> Stream.of(line.substring(4).replace("`", "").split(" … ")))
            .toList();
    assertThat(quoted).isNotEmpty().allMatch(text -> code.indexOf(text) >= 0);
  }
}
