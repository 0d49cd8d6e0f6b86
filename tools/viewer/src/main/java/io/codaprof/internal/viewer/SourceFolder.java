package io.codaprof.internal.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The source files that a profile names, from inside one folder. A name from the profile is never
 * used as a path: it is only compared with what a walk of the folder has found.
 */
final class SourceFolder {
  /** {@code types.js} describes each field. */
  record SourceFile(
      @Nullable String text,
      @Nullable String path,
      boolean newer,
      @Nullable String problem,
      boolean absent) {
    static SourceFile refused(String problem) {
      return new SourceFile(null, null, false, problem, false);
    }

    static SourceFile absent(String problem) {
      return new SourceFile(null, null, false, problem, true);
    }
  }

  static final int LIMIT_MIB = 1;

  /** A profile may be a stranger's, and could name a key or a file of settings. */
  private static final Pattern SOURCE_NAME =
      Pattern.compile(
          "(?i)[^.].*\\.(java|kt|scala|groovy|[ch](pp|xx)?|cc|hh|cuh?|f(or|pp|77|9[05]|0[38])?|py)");

  private static final Pattern PACKAGE = Pattern.compile("(?m)^\\W*?package\\s+([^\\s;]+)\\s*;");

  /** Where builds and tests keep second files of a name. */
  private static final Set<String> SECOND_CHOICE = Set.of("target", "build", "out", "test");

  private final Path root;
  private final Set<String> names;
  private final Instant run;
  private @Nullable Map<String, List<Path>> byFileName;

  /**
   * @param names the files as the profile's regions give them
   * @param run files that were changed later may not be what ran
   */
  SourceFolder(Path folder, Set<String> names, Instant run) throws IOException {
    root = folder.toRealPath();
    this.names = new TreeSet<>(names);
    this.run = run;
  }

  Set<String> names() {
    return names;
  }

  SourceFile read(String name) {
    if (!names.contains(name) || !SOURCE_NAME.matcher(fileName(name)).matches()) {
      return SourceFile.absent(name + " is no source file of this profile.");
    }
    try {
      List<Path> best = bestFor(name);
      if (best.isEmpty()) {
        return SourceFile.absent(
            name + " is not in the folder that --source names. Links out of it are not followed.");
      }
      for (Path other : best) {
        if (Files.mismatch(best.get(0), other) >= 0) {
          return SourceFile.refused(
              "Both %s and %s could be %s. Give --source the folder of the one that ran."
                  .formatted(root.relativize(best.get(0)), root.relativize(other), name));
        }
      }
      return load(best.get(0));
    } catch (IOException e) {
      return SourceFile.refused(
          name + " cannot be read. Check that it is still there, and its permissions.");
    }
  }

  private SourceFile load(Path file) throws IOException {
    String shown = root.relativize(file).toString();
    String text = start(file);
    if (Files.size(file) > LIMIT_MIB << 20) {
      return SourceFile.refused(
          "%s is larger than %s MiB, so it is not shown.".formatted(shown, LIMIT_MIB));
    }
    if (text.indexOf('\0') >= 0) {
      return SourceFile.refused(shown + " is not text in UTF-8, so it is not shown.");
    }
    boolean newer = Files.getLastModifiedTime(file).toInstant().isAfter(run);
    return new SourceFile(text.replaceFirst("^\uFEFF", ""), shown, newer, null, false);
  }

  /** As much of a file as the limit allows. */
  private String start(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file.toRealPath(), LinkOption.NOFOLLOW_LINKS)) {
      return new String(in.readNBytes(LIMIT_MIB << 20), UTF_8);
    }
  }

  /** The files that fit a name best, and equally well. */
  private List<Path> bestFor(String name) throws IOException {
    List<Path> fitting = new ArrayList<>();
    for (Path file : index().getOrDefault(fileName(name), List.of())) {
      if (isSourceInside(file) && (!name.endsWith(".java") || isInPackageOf(name, file))) {
        fitting.add(file);
      }
    }
    Comparator<Path> better =
        Comparator.comparingInt((Path file) -> -sharedEnd(name, file))
            .thenComparing(this::isSecondChoice);
    fitting.sort(better.thenComparing(Comparator.naturalOrder()));
    return fitting.stream().filter(file -> better.compare(file, fitting.get(0)) == 0).toList();
  }

  /** Asked at each reading, since a link may have taken a file's place. */
  private boolean isSourceInside(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    Path real = file.toRealPath();
    return real.startsWith(root) && SOURCE_NAME.matcher(real.getFileName().toString()).matches();
  }

  /** Small programs often keep their files in one folder, whatever their package. */
  private boolean isInPackageOf(String name, Path file) throws IOException {
    if (name.contains("/") && sharedEnd(name, file) == steps(name).size()) {
      return true;
    }
    Matcher declared = PACKAGE.matcher(start(file));
    String folder = declared.find() ? declared.group(1).replace('.', '/') + "/" : "";
    String path = folder + fileName(name);
    // Other tools give the whole path on the machine that compiled it.
    return name.equals(path) || (name.startsWith("/") && name.endsWith("/" + path));
  }

  private boolean isSecondChoice(Path file) {
    return steps(root.relativize(file).toString()).stream().anyMatch(SECOND_CHOICE::contains);
  }

  private static int sharedEnd(String name, Path file) {
    List<String> wanted = steps(name);
    List<String> found = steps(file.toString());
    int shared = 0;
    while (shared < Math.min(wanted.size(), found.size())
        && wanted.get(wanted.size() - 1 - shared).equals(found.get(found.size() - 1 - shared))) {
      shared++;
    }
    return shared;
  }

  private static List<String> steps(String path) {
    return List.of(path.split("[/\\\\]", -1));
  }

  private static String fileName(String path) {
    List<String> steps = steps(path);
    return steps.get(steps.size() - 1);
  }

  private synchronized Map<String, List<Path>> index() throws IOException {
    if (byFileName == null) {
      Set<String> wanted = names.stream().map(SourceFolder::fileName).collect(Collectors.toSet());
      Map<String, List<Path>> found = new HashMap<>();
      Files.walkFileTree(
          root,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes unused) {
              boolean hidden = !folder.equals(root) && fileName(folder.toString()).startsWith(".");
              return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes unused) {
              String name = file.getFileName().toString();
              if (wanted.contains(name)) {
                found.computeIfAbsent(name, first -> new ArrayList<>()).add(file);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException closedToUs) {
              return FileVisitResult.CONTINUE;
            }
          });
      byFileName = found;
    }
    return byFileName;
  }
}
