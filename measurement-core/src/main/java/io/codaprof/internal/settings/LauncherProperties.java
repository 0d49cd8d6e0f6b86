package io.codaprof.internal.settings;

import io.codaprof.internal.JvmShared;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/**
 * What {@code coda run} tells its JVMs. It travels as system properties with a prefix, which
 * initializing this class removes. The starter does that before the program can see them.
 */
public final class LauncherProperties {
  /** Stands before the property of a setting, or one of the names below. */
  public static final String PREFIX = "io.codaprof.run.";

  /** The program's main class. */
  public static final String PROGRAM = "program";

  /** The program's arguments, if they are to be stored. */
  public static final String ARGUMENTS = "arguments";

  private static final String STARTER = "io.codaprof.internal.cli.starter.Starter ";
  private static final Map<String, String> VALUES = JvmShared.share("launcher", take());
  private static final boolean STARTED =
      !VALUES.isEmpty() && System.getProperty("sun.java.command", "").startsWith(STARTER);

  private LauncherProperties() {}

  /** The values by their names without the prefix. */
  public static Map<String, String> values() {
    return VALUES;
  }

  /** Whether {@code coda run} started this JVM. If not, any values are copied from one it did. */
  public static boolean startedThisJvm() {
    return STARTED;
  }

  private static Map<String, String> take() {
    Map<String, String> values = new HashMap<>();
    Properties system = System.getProperties();
    for (String name : system.stringPropertyNames()) {
      if (name.startsWith(PREFIX)) {
        values.put(name.substring(PREFIX.length()), String.valueOf(system.remove(name)));
      }
    }
    return Map.copyOf(values);
  }
}
