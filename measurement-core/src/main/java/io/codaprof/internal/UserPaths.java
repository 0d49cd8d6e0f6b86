package io.codaprof.internal;

import java.io.File;
import java.io.IOException;

/** Reads a path as a user types it, also where no shell has seen it. */
public final class UserPaths {
  private UserPaths() {}

  /**
   * The path with a leading {@code ~} replaced by the home directory. The result names the same
   * file after it is normalized, which {@code link/..} would not.
   */
  public static String resolve(String typed) {
    return throughLinks(withHome(typed));
  }

  private static String withHome(String path) {
    if (!path.startsWith("~")) {
      return path;
    }
    int end = (path + "/").indexOf('/');
    if (end > 1 && !path.substring(1, end).equals(System.getProperty("user.name"))) {
      return path;
    }
    String home = System.getenv().getOrDefault("HOME", "");
    return (home.isEmpty() ? System.getProperty("user.home") : home) + path.substring(end);
  }

  private static String throughLinks(String path) {
    int last = (path + "/").lastIndexOf("/../");
    if (last < 0) {
      return path;
    }
    int end = last + "/..".length();
    try {
      return new File(path.substring(0, end)).getCanonicalPath() + path.substring(end);
    } catch (IOException e) {
      return path; // Opening it fails too, and says why.
    }
  }
}
