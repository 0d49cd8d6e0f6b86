package io.codaprof.internal.settings;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.OwnThread;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Tells the JVMs that a measured program starts which experiment directory is taken. The claim is
 * the name of an idle thread, which Linux shows to other processes. Unlike a file, it needs no
 * writable place and ends with its JVM.
 */
public final class DirectoryClaim implements Runnable {
  private static final String VARIABLE = "_CODA_CLAIM";

  private DirectoryClaim() {}

  /**
   * Adds the claim to a job's environment if that names a directory, and so reaches children that
   * outlive their parent.
   */
  public static void passOn(String directory, Map<String, String> environment) {
    if (environment
        .toString()
        .toLowerCase(Locale.ROOT)
        .contains(Setting.EXPERIMENT_DIRECTORY.name())) {
      environment.put(VARIABLE, threadName(directory));
    }
  }

  /** Claims the directory for as long as this JVM runs. */
  public static void make(String directory) {
    if (directory.isEmpty()) {
      return;
    }
    String name = threadName(directory);
    if (JvmShared.isFirst(name)) {
      new OwnThread(name, new DirectoryClaim()).start();
    }
  }

  @Override
  public void run() {
    while (true) {
      LockSupport.park();
      Thread.interrupted();
    }
  }

  /** Whether a process that started this one, directly or not, has claimed the directory. */
  static boolean isMadeByAncestor(String directory) {
    try {
      return isShownByAncestor(threadName(directory));
    } catch (SecurityException hiddenByThePolicy) {
      return false;
    }
  }

  private static boolean isShownByAncestor(String wanted) {
    if (wanted.equals(System.getenv(VARIABLE))) {
      return true;
    }
    for (String pid = parentOf("self"); !pid.equals("0"); pid = parentOf(pid)) {
      String[] threads = new File("/proc/" + pid + "/task").list();
      for (String thread : threads == null ? new String[0] : threads) {
        if (read("/proc/" + pid + "/task/" + thread + "/comm").equals(wanted)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Linux keeps 15 characters of a name. */
  private static String threadName(String directory) {
    File file = new File(directory);
    String path;
    try {
      path = file.getCanonicalPath();
    } catch (IOException e) {
      path = file.getAbsolutePath();
    }
    return "coda-".concat(Integer.toHexString(path.hashCode()));
  }

  /** The process's name in parentheses comes first, then its state and its parent. */
  private static String parentOf(String pid) {
    String stat = read("/proc/" + pid + "/stat");
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).split(" ", 4);
    return fields.length < 4 ? "0" : fields[2];
  }

  private static String read(String file) {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readNBytes(256), StandardCharsets.ISO_8859_1).strip();
    } catch (IOException endedOrHidden) {
      return "";
    }
  }
}
