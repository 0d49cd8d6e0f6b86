package io.codaprof.internal.opening;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ServiceLoader;

/** The service behind {@code CubeFile.open}. */
public interface FileOpener {
  /** Returns a {@code CubeFile}. Naming that type here would make a cycle of packages. */
  Closeable open(Path path) throws IOException;

  static FileOpener find() {
    return ServiceLoader.load(FileOpener.class, FileOpener.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "Coda's reader is not registered. Keep META-INF/services when you repack its jar."));
  }
}
