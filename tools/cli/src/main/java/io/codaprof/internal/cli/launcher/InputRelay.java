package io.codaprof.internal.cli.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Passes this process's standard input on, for a command that cannot inherit it. */
final class InputRelay {
  private InputRelay() {}

  /** Returns at the end of the input. */
  static void copyTo(OutputStream out) throws IOException, InterruptedException {
    // Reading the terminal would stop a job that was started with '&'.
    while (isBackgroundOfTerminal()) {
      Thread.sleep(500);
    }
    byte[] buffer = new byte[8192];
    for (int length = System.in.read(buffer); length >= 0; length = System.in.read(buffer)) {
      out.write(buffer, 0, length);
      out.flush();
    }
  }

  private static boolean isBackgroundOfTerminal() {
    try {
      String input = Files.readSymbolicLink(Path.of("/proc/self/fd/0")).toString();
      String stat = Files.readString(Path.of("/proc/self/stat"));
      // After the name: state, parent, process group, session, terminal, its foreground group.
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", 7);
      return input.matches("/dev/(pts/|tty).*") && !fields[2].equals(fields[5]);
    } catch (IOException notLinux) {
      return false;
    }
  }
}
