package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.cube.PendingFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code -o FILE} and {@code --force}: a result appears whole, and replaces nothing unasked. */
final class OutputOption {
  interface Work<T> {
    T create(Path temporary) throws IOException;
  }

  interface Text {
    void writeTo(Writer out) throws IOException;
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the result to this file.")
  @Nullable Path file;

  @Option(names = "--force", description = "Replace that file if it exists.")
  boolean force;

  /** The file whose permissions the result takes, if not those of the one that it replaces. */
  @Nullable Path model;

  /** Refuses a target that cannot or may not be written, before the work begins. */
  void check(CubeFile... inputs) throws IOException {
    check(Stream.of(inputs).map(CubeFile::path).toList());
  }

  void check(List<Path> inputs) throws IOException {
    if (file == null) {
      return;
    }
    if (Files.exists(file)) {
      refuseIf(!Files.isRegularFile(file), "is not a plain file. Give -o the name of one.");
      for (Path input : inputs) {
        refuseIf(Files.isSameFile(file, input), "is being read. Choose another name.");
      }
    }
    refuseIf(
        !force && Files.exists(file, LinkOption.NOFOLLOW_LINKS),
        "exists. Choose another name, or add --force to replace it.");
    Path directory = PendingFile.behindLinks(file).toAbsolutePath().resolveSibling(".");
    refuseIf(!Files.isDirectory(directory), "is in no existing directory. Create that first.");
    refuseIf(!Files.isWritable(directory), "is in a directory you cannot write. Choose another.");
  }

  /** Writes to the file, or else to standard output. */
  void write(Text text) throws IOException {
    if (file == null) {
      print(text);
      return;
    }
    create(
        temporary -> {
          try (Writer out = Files.newBufferedWriter(temporary, StandardOpenOption.CREATE_NEW)) {
            text.writeTo(out);
          }
          return temporary;
        });
  }

  /** Has the work create a file under a temporary name, and moves that into place. */
  <T> T create(Work<T> work) throws IOException {
    Path target = Objects.requireNonNull(file);
    try (PendingFile pending =
        new PendingFile(target, ".coda-", force, model == null ? target : model)) {
      T result = work.create(pending.path());
      pending.publish();
      return result;
    }
  }

  static void print(Text text) throws IOException {
    Writer out = Terminal.out();
    text.writeTo(out);
    out.flush();
  }

  private void refuseIf(boolean condition, String problem) throws CubeFileException {
    if (condition) {
      throw new CubeFileException(file + " " + problem);
    }
  }
}
