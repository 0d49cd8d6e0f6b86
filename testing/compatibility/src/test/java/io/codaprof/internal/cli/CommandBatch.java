package io.codaprof.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import picocli.CommandLine;

/** Runs many commands in one JVM. Each argument is a command, with blanks between its words. */
public final class CommandBatch {
  /** Stands before and after the exit status that follows each command's output. */
  public static final String SEPARATOR = "\u001e";

  private CommandBatch() {}

  public static CommandLine commandLine() {
    return Main.commandLine();
  }

  public static void main(String[] commands) {
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    for (String command : commands) {
      int status = commandLine().setOut(out).execute(command.split(" ", -1));
      out.print(SEPARATOR + status + SEPARATOR);
      out.flush();
    }
  }
}
