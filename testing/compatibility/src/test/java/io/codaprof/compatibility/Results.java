package io.codaprof.compatibility;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.codaprof.internal.cli.CommandBatch;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the Coda on the class path gives for the lines of a release's {@code checks.txt}. */
final class Results {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

  private Results() {}

  /** Records {@code results.jsonl}. Arguments: the release's folder, and an empty directory. */
  public static void main(String[] args) throws IOException {
    Release release = new Release(Path.of(args[0]));
    Path directory = Path.of(args[1]);
    release.copyFilesTo(directory);
    List<String> lines = new ArrayList<>();
    for (var each : of(release.lines("checks.txt"), directory).entrySet()) {
      lines.add(JSON.writeValueAsString(List.of(each.getKey(), each.getValue())));
    }
    Files.write(release.folder().resolve("results.jsonl"), lines);
  }

  static Map<String, JsonNode> recordedBy(Release release) throws IOException {
    Map<String, JsonNode> results = new LinkedHashMap<>();
    for (String line : release.lines("results.jsonl")) {
      JsonNode pair = JSON.readTree(line);
      results.put(pair.get(0).asText(), pair.get(1));
    }
    return results;
  }

  /** Runs all commands first, so that a check may open what one of them wrote. */
  static Map<String, JsonNode> of(List<String> checks, Path directory) throws IOException {
    List<String> commands = checks.stream().filter(check -> check.contains(": coda ")).toList();
    String[] outputs = commands.isEmpty() ? new String[0] : run(commands, directory);
    Map<String, JsonNode> results = new LinkedHashMap<>();
    for (String check : checks) {
      String[] parts = check.split(": ", 2);
      int index = commands.indexOf(check);
      Object result;
      try {
        result =
            index < 0
                ? open(parts[0], parts[1], directory)
                : Map.of(
                    "status", Integer.valueOf(outputs[2 * index + 1]),
                    "output", parse(parts[0], outputs[2 * index]));
      } catch (IOException | SettingsException e) {
        result = e.toString();
      }
      results.put(check, JSON.readTree(JSON.writeValueAsString(result)));
    }
    return results;
  }

  static Command java(Class<?> main, List<String> arguments) {
    List<Object> words = new ArrayList<>(List.of(Command.java(), "-XX:TieredStopAtLevel=1"));
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    words.addAll(arguments);
    return Command.of(words.toArray());
  }

  /** Commands write to the JVM's own standard output and directory, so they need another JVM. */
  private static String[] run(List<String> checks, Path directory) {
    List<String> commands = checks.stream().map(check -> check.split(": coda ", 2)[1]).toList();
    Command.Result batch = java(CommandBatch.class, commands).in(directory).run();
    if (batch.status() != 0) {
      throw new IllegalStateException(batch.err());
    }
    System.err.print(batch.err());
    return batch.out().split(CommandBatch.SEPARATOR, -1);
  }

  private static Object parse(String kind, String output) throws IOException {
    return switch (kind) {
      case "status" -> "";
      case "json", "json keys" -> JSON.readTree(output);
      case "csv", "csv keys" ->
          new CsvMapper()
              .readerForMapOf(String.class)
              .with(CsvSchema.emptySchema().withHeader())
              .readValues(output)
              .readAll();
      case "lines" -> output.lines().filter(line -> !line.startsWith("#")).sorted().toList();
      default -> throw new IllegalArgumentException("unknown kind of output: " + kind);
    };
  }

  private static Object open(String kind, String arguments, Path directory)
      throws IOException, SettingsException {
    List<String> words = List.of(arguments.split(" \\| ", -1));
    Path file = directory.resolve(words.get(0));
    return switch (kind) {
      case "profile" -> ProfileValues.of(file);
      case "filter" -> excluded(file, words.subList(1, words.size()));
      default -> throw new IllegalArgumentException("unknown kind of file: " + kind);
    };
  }

  /** Each region is a name, or a name and a source file with an {@code @} between them. */
  private static Map<String, Boolean> excluded(Path filter, List<String> regions)
      throws SettingsException {
    var rules = Settings.of("", Map.of("coda.filtering_file", "" + filter), Map.of()).selection();
    Map<String, Boolean> excluded = new TreeMap<>();
    for (String region : regions) {
      String[] parts = (region + "@").split("@", -1);
      excluded.put(region, rules.ofRegion(parts[0], parts[1]).isExcluded());
    }
    return excluded;
  }
}
