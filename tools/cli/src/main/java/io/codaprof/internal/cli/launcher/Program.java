package io.codaprof.internal.cli.launcher;

import io.codaprof.internal.cli.starter.Starter;
import io.codaprof.internal.settings.LauncherProperties;
import io.codaprof.internal.settings.Setting;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** What every rank runs, in the terms of the {@code java} command. */
public record Program(
    List<String> jvmFlags, List<Path> classPath, String mainClass, List<String> arguments) {

  /** The program of an executable jar, with further class path entries after it. */
  public static Program ofJar(
      List<String> jvmFlags, Path jar, List<Path> classPath, List<String> arguments) {
    Attributes manifest = manifestOf(jar);
    String mainClass = manifest.getValue(Attributes.Name.MAIN_CLASS);
    if (mainClass == null) {
      throw new LaunchException(jar + " names no Main-Class. Use -cp " + jar + " and the class.");
    }
    List<String> flags = new ArrayList<>(jvmFlags);
    // The JVM reads these only from the jar that it is started with.
    for (String key : List.of("Add-Opens", "Add-Exports")) {
      String packages = manifest.getValue(key);
      if (packages != null && !packages.isBlank()) {
        for (String each : packages.strip().split(" +", -1)) {
          flags.add("--" + key.toLowerCase(Locale.ROOT) + "=" + each + "=ALL-UNNAMED");
        }
      }
    }
    List<Path> entries = new ArrayList<>(List.of(jar.toAbsolutePath()));
    entries.addAll(classPath);
    return new Program(flags, entries, mainClass.strip(), arguments);
  }

  private static Attributes manifestOf(Path jar) {
    if (!Files.isRegularFile(jar)) {
      throw new LaunchException("there is no jar file " + jar + ".");
    }
    try (JarFile file = new JarFile(jar.toFile())) {
      Manifest manifest = file.getManifest();
      return manifest == null ? new Attributes() : manifest.getMainAttributes();
    } catch (IOException e) {
      throw new LaunchException(jar + " is not a readable jar: " + e.getMessage(), e);
    }
  }

  /** Reads a class path as {@code java} does: {@code dir/*} is the jars in that directory. */
  public static List<Path> parseClassPath(String text) {
    List<Path> entries = new ArrayList<>();
    for (String entry : text.split(File.pathSeparator, -1)) {
      Path path = Path.of(entry).toAbsolutePath();
      Path directory = path.getParent();
      if (!path.endsWith("*")) {
        entries.add(path);
      } else if (directory != null && Files.isDirectory(directory)) {
        try (Stream<Path> files = Files.list(directory)) {
          files
              .filter(file -> file.toString().endsWith(".jar") || file.toString().endsWith(".JAR"))
              .sorted()
              .forEach(entries::add);
        } catch (IOException e) {
          throw new LaunchException("cannot list " + directory + " of the class path: " + e, e);
        }
      }
    }
    return entries;
  }

  /** Whether its own class path brings Open MPI's package {@code mpi} in place of MPJ's. */
  public boolean usesOpenMpiBinding() {
    try {
      URL[] urls = new URL[classPath.size()];
      for (int i = 0; i < urls.length; i++) {
        urls[i] = classPath.get(i).toUri().toURL();
      }
      try (URLClassLoader loader = new URLClassLoader(urls, null)) {
        return Starter.seesOpenMpiBinding(loader);
      }
    } catch (IOException e) {
      throw new LaunchException("cannot read the class path: " + e.getMessage(), e);
    }
  }

  /** Where the launcher has told Coda to write, if the program is measured. */
  Optional<String> experimentDirectory() {
    String start = "-D" + LauncherProperties.PREFIX + Setting.EXPERIMENT_DIRECTORY.property() + "=";
    return jvmFlags.stream()
        .filter(flag -> flag.startsWith(start))
        .map(flag -> flag.substring(start.length()))
        .findFirst();
  }

  /** The same program with other flags, and one more library at the end of its class path. */
  public Program with(List<String> flags, Path library) {
    List<Path> entries = new ArrayList<>(classPath);
    entries.add(library);
    return new Program(flags, entries, mainClass, arguments);
  }
}
