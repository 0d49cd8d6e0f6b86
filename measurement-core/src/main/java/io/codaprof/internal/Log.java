package io.codaprof.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Coda's own output: stderr, every line prefixed. Inside a job it bypasses {@code System.err},
 * which the program may have replaced, or may hold locked.
 */
public final class Log {
  private static volatile boolean throughSystemErr;

  private Log() {}

  /** For a JVM that runs no program of a user, such as that of the {@code coda} command. */
  public static void useSystemErr() {
    throughSystemErr = true;
  }

  /** Prints the text in one write, so that the lines of several ranks do not mix. */
  public static void info(String text) {
    String lines = "[coda] " + text.stripTrailing().replace("\n", "\n[coda] ") + "\n";
    if (throughSystemErr) {
      System.err.print(lines);
      System.err.flush();
      return;
    }
    try {
      Descriptor.STREAM.write(lines.getBytes(UTF_8));
    } catch (IOException closed) {
      // There is nowhere else to say it.
    }
  }

  private static final class Descriptor extends Privileged<OutputStream> {
    static final OutputStream STREAM = new Descriptor().call();

    @Override
    public OutputStream run() {
      try {
        return new FileOutputStream(FileDescriptor.err);
      } catch (SecurityException withoutTheAgent) {
        return System.err;
      }
    }
  }

  public static void warn(String text) {
    info("warning: " + text);
  }

  public static void error(String text) {
    info("error: " + text);
  }
}
