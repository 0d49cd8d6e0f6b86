package io.codaprof.internal.reader;

import io.codaprof.analysis.CubeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a path still leads to the same bytes, without reading them.
 *
 * @param key the file's identity, which a rename keeps
 */
public record FileStamp(@Nullable Object key, long size, FileTime modified) {
  public static final FileStamp ABSENT = new FileStamp(null, -1, FileTime.fromMillis(0));

  public static FileStamp of(Path path) {
    try {
      BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
      return new FileStamp(now.fileKey(), now.size(), now.lastModifiedTime());
    } catch (IOException missingOrUnreadable) {
      return ABSENT;
    }
  }

  /** The stamp from just before the file was first read. */
  public static FileStamp atOpening(CubeFile file) {
    return ((OpenCube) file).stamp;
  }

  /** Whether rows that are read now may not belong to the file's definitions. */
  public static boolean isOverwritten(CubeFile file) {
    OpenCube cube = (OpenCube) file;
    if (cube.storage.isTemporary()) {
      return false;
    }
    FileStamp now = of(file.path());
    return (now.isSameFile(cube.stamp) && !now.equals(cube.stamp)) || !cube.storage.looksIntact();
  }

  public boolean exists() {
    return size >= 0;
  }

  public boolean isSameFile(FileStamp other) {
    return exists() && other.exists() && Objects.equals(key, other.key);
  }
}
