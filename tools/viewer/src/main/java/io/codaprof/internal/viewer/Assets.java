package io.codaprof.internal.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files of {@code src/main/js}, from the jar or the folder of classes. */
final class Assets {
  private static final String FOLDER = "io/codaprof/internal/viewer/assets/";

  private Assets() {}

  /** The text of each file, sorted by name. */
  static Map<String, String> read() throws IOException {
    Map<String, String> texts = new TreeMap<>();
    for (String name : names()) {
      try (InputStream in = url(name).openStream()) {
        texts.put(name, new String(in.readAllBytes(), UTF_8));
      }
    }
    return texts;
  }

  private static List<String> names() throws IOException {
    URL known = url("source.js");
    if (known.openConnection() instanceof JarURLConnection jar) {
      return jar.getJarFile().stream()
          .filter(entry -> entry.getName().startsWith(FOLDER) && !entry.isDirectory())
          .map(entry -> entry.getName().substring(FOLDER.length()))
          .toList();
    }
    try (Stream<Path> files =
        Files.list(Path.of(URI.create(known.toString())).resolveSibling("."))) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }

  private static URL url(String name) {
    return Objects.requireNonNull(Assets.class.getResource("/" + FOLDER + name), name);
  }
}
