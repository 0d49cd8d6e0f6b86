package io.codaprof.internal.bench;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An entry of the list of outside programs. docs/performance.md describes its fields. */
record ListedProgram(
    String name,
    String directory,
    List<String> classpath,
    String main,
    List<String> arguments,
    String prints,
    List<Integer> sizes,
    int large,
    int ranks) {
  static final String LIST = "programs.json";

  static List<ListedProgram> in(Path folder) throws IOException {
    Path file = folder.resolve(LIST);
    try {
      ListedProgram[] programs = new Gson().fromJson(Files.readString(file), ListedProgram[].class);
      if (programs == null || !Stream.of(programs).allMatch(p -> p != null && p.isWhole())) {
        throw new IOException(file + " lacks a program or a field. See docs/performance.md.");
      }
      return List.of(programs);
    } catch (JsonParseException e) {
      throw new IOException(file + " is no list of programs: " + e.getMessage(), e);
    }
  }

  private boolean isWhole() {
    return Stream.of(name, directory, classpath, main, arguments, prints, sizes)
            .allMatch(Objects::nonNull)
        && !sizes.isEmpty()
        && large > 0
        && ranks > 0;
  }

  int middleSize() {
    return sizes.get(sizes.size() / 2);
  }

  /** A command that runs the rest of its line in the program's working directory. */
  List<String> inDirectory(Path folder) {
    return List.of("env", "--chdir=" + folder.resolve(directory));
  }

  /** The end of a command line that starts the program, for {@code coda run} or {@code mpjrun}. */
  List<String> words(Path folder, int processes, int size) {
    String path =
        classpath.stream()
            .map(entry -> folder.resolve(entry).toString())
            .collect(Collectors.joining(File.pathSeparator));
    List<String> words = new ArrayList<>(List.of("-np", "" + processes, "-cp", path, main));
    arguments.forEach(each -> words.add(each.replace("{n}", "" + size)));
    return words;
  }
}
