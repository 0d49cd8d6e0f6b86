package io.codaprof.internal.reader;

import io.codaprof.analysis.CubeFileException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.zip.ZipException;

/** Why a file cannot be read, in words that follow its name. */
final class Unreadable extends IOException {
  Unreadable(String predicate) {
    super(predicate);
  }

  static Unreadable damaged(String cause) {
    return new Unreadable("is damaged: " + cause + ". Copy or record it again.");
  }

  static Unreadable truncated(String cause) {
    return new Unreadable("is truncated: " + cause + ". Copy or record it again.");
  }

  static Unreadable foreign() {
    return new Unreadable("is not a CUBE file. Name a .cubex, .cube or .cube.gz file.");
  }

  static Unreadable beyondLimit(String what) {
    return new Unreadable("is beyond the reader's limits: " + what + ".");
  }

  /** Any failure as one line for users. */
  static CubeFileException explain(Path path, IOException e) {
    String predicate;
    if (e instanceof CubeFileException explained) {
      return explained;
    } else if (e instanceof Unreadable) {
      predicate = e.getMessage();
    } else if (e instanceof EOFException) {
      predicate = truncated("its compressed data end too early").getMessage();
    } else if (e instanceof ZipException) {
      predicate = damaged("its compressed data are invalid (" + e.getMessage() + ")").getMessage();
    } else if (e instanceof AccessDeniedException) {
      predicate = "cannot be read: permission denied.";
    } else {
      predicate = "cannot be read: " + e.getMessage();
    }
    return new CubeFileException(
        (path + " " + predicate).replaceAll("[\\p{Cc}\\u2028\\u2029]+", " "), e);
  }

  /** Text from the file, cut to fit into a message. */
  static String quote(CharSequence text) {
    return "'" + (text.length() > 40 ? text.subSequence(0, 40) + "..." : text) + "'";
  }
}
