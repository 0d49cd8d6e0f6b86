package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual's links lead somewhere, and it stays short. */
class ManualIT {
  private static final Path ROOT = Prerequisites.checkout();
  private static final Path README = ROOT.resolve("README.md");

  /** What is built or fetched, and the files of releases, which name the pages of their time. */
  private static final Pattern SKIPPED =
      Pattern.compile("\\..*|target|node_modules|releases|coda-.*");

  @Test
  void everyLinkHasItsFileAndHeading() {
    List<String> broken = new ArrayList<>();
    for (Path file : sources(ROOT).toList()) {
      // Messages, comments and scripts name a page by its path in the checkout.
      boolean page = file.toString().endsWith(".md");
      for (String link :
          page ? links(file) : found("(?<![\\w/])(docs/[\\w/-]+\\.\\w+(#[\\w-]+)?)", read(file))) {
        if (!exists(page ? file : README, link)) {
          broken.add(ROOT.relativize(file) + ": " + link);
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeLinksToEveryPage() throws IOException {
    assertThat(links(README)).map(ROOT::resolve).containsAll(docs());
  }

  @Test
  void hasAtMost24PagesAnd37000Words() throws IOException {
    List<Path> pages = Stream.concat(Stream.of(README), docs().stream()).toList();
    assertThat(pages).hasSizeLessThanOrEqualTo(24);
    assertThat(pages.stream().mapToInt(page -> found("(\\S+)", read(page)).size()).sum())
        .as("words, as by wc -w README.md docs/*.md")
        .isLessThanOrEqualTo(37_000);
  }

  private static List<Path> docs() throws IOException {
    try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
      return files.filter(file -> file.toString().endsWith(".md")).toList();
    }
  }

  private static Stream<Path> sources(Path path) {
    if (Files.isRegularFile(path)) {
      return Stream.of(path);
    }
    return Stream.of(path.toFile().listFiles(file -> !SKIPPED.matcher(file.getName()).matches()))
        .flatMap(file -> sources(file.toPath()));
  }

  /** Those within the project. */
  private static List<String> links(Path page) {
    return found("]\\((?!https?:)([^)\\s]+)\\)", prose(page).replaceAll("`[^`\n]*`", ""));
  }

  private static boolean exists(Path from, String link) {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? from : from.resolveSibling(parts[0]);
    return Files.exists(target) && (parts.length == 1 || anchors(target).contains(parts[1]));
  }

  /** As GitHub makes them from headings. */
  private static List<String> anchors(Path page) {
    return found("(?m)^#+ (.*)", prose(page)).stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String prose(Path page) {
    return read(page).replaceAll("(?s)```.*?```", "");
  }

  private static List<String> found(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(each -> each.group(1)).toList();
  }

  /** Also reads binary files without an error. */
  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
