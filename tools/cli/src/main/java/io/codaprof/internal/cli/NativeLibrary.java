package io.codaprof.internal.cli;

import io.codaprof.internal.cli.launcher.LaunchException;
import io.codaprof.internal.cli.launcher.Program;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the JNI library through which a program reaches a native MPI. */
final class NativeLibrary {
  private static final String FLAG = "-Djava.library.path=";

  private NativeLibrary() {}

  /** The program with a library path that holds it, on every node that has the same files. */
  static Program addTo(Program program, Installation installation) {
    boolean openMpi = program.usesOpenMpiBinding();
    String file = System.mapLibraryName(openMpi ? "mpi_java" : "nativempjdev");
    String path = System.getProperty("java.library.path", "");
    for (String flag : JvmFlags.inEffect(program.jvmFlags())) {
      path = flag.startsWith(FLAG) ? flag.substring(FLAG.length()) : path;
    }
    List<String> places = new ArrayList<>(List.of(path.split(File.pathSeparator, -1)));
    if (places.stream().noneMatch(place -> Files.isRegularFile(Path.of(place, file)))) {
      Path found =
          installation.nativeLibraries().stream()
              .filter(place -> Files.isRegularFile(place.resolve(file)))
              .findFirst()
              .orElseThrow(() -> missing(file, openMpi));
      places.add(found.toString());
    }
    List<String> flags = new ArrayList<>(program.jvmFlags());
    flags.add(FLAG + String.join(File.pathSeparator, places));
    return new Program(flags, program.classPath(), program.mainClass(), program.arguments());
  }

  private static LaunchException missing(String file, boolean openMpi) {
    return new LaunchException(
        "--device native needs %s, which is not on the library path. %s with -Djava.library.path=DIR."
            .formatted(
                file,
                openMpi
                    ? "Name Open MPI's lib directory"
                    : "Build it as docs/running.md shows, and put it into $MPJ_HOME/lib or name its directory"));
  }
}
