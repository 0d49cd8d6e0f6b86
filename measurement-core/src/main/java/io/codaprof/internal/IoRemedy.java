package io.codaprof.internal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** What helps against a failure of the file system. */
public final class IoRemedy {
  /** Java gives the system's error only as text. */
  private static final String[][] BY_REASON = {
    {"No such file or directory", "Check the path, and that its directory exists."},
    {"Permission denied", "Change its permissions or use another path."},
    {"No space left on device", "Free some space, or write to another disk."},
    {"Disk quota exceeded", "Check your quota, and delete files or write to another disk."},
    {"Read-only file system", "Write to another file system."},
    {"File too large", "Raise the limit that 'ulimit -f' shows, or write to another file system."},
    {"Too many open files", "Raise the limit that 'ulimit -n' shows."},
    {"File name too long", "Choose a shorter name."},
    {"Is a directory", "Name a file instead."},
    {"Not a directory", "A file stands where the path needs a directory, so choose another path."},
    {"Too many levels of symbolic links", "Correct the links, which form a cycle."},
    {"File exists", "Remove it or choose another name."}
  };

  private IoRemedy() {}

  /** A blank and a sentence, or nothing for a cause that has no known remedy. */
  public static String after(IOException failure) {
    String reason = reasonOf(failure);
    for (String[] known : BY_REASON) {
      if (reason.contains(known[0])) {
        return " " + known[1];
      }
    }
    return "";
  }

  private static String reasonOf(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "No such file or directory";
    } else if (failure instanceof AccessDeniedException) {
      return "Permission denied";
    } else if (failure instanceof NotDirectoryException) {
      return "Not a directory";
    } else if (failure instanceof FileAlreadyExistsException) {
      return "File exists";
    }
    return String.valueOf(
        failure instanceof FileSystemException named ? named.getReason() : failure.getMessage());
  }
}
