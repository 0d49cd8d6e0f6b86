package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.IoRemedy;
import io.codaprof.internal.Log;
import io.codaprof.internal.cli.launcher.LaunchException;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.predict.machine.MachineException;
import io.codaprof.internal.settings.SettingsException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** How failures become one line and an exit status. */
final class Failures {
  /** What a shell reports for a program that SIGPIPE has ended. */
  private static final int CLOSED_PIPE = 141;

  private Failures() {}

  /** Ends the command as one that was used wrongly, unless the rule holds. */
  static void require(CommandSpec command, boolean holds, String rule) {
    if (!holds) {
      throw new ParameterException(command.commandLine(), rule);
    }
  }

  static int usage(ParameterException e) {
    String hint = "See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
    if (e instanceof UnmatchedArgumentException unmatched) {
      List<String> suggestions = unmatched.getSuggestions();
      hint = suggestions.isEmpty() ? hint : "Did you mean " + suggestions.get(0) + "? " + hint;
    }
    Log.error(e.getMessage() + ". " + hint);
    return ExitCode.USAGE;
  }

  static int execution(Throwable failure) {
    if (failure instanceof SettingsException settings) {
      settings.problems().lines().forEach(Log::error);
      return ExitCode.USAGE;
    }
    // Main reports a failure of the output, however it was wrapped.
    if (Terminal.outputFailure().isEmpty()) {
      Log.error(explain(failure));
    }
    return ExitCode.SOFTWARE;
  }

  static int output(IOException failure) {
    if (Terminal.isClosedPipe(failure)) {
      return CLOSED_PIPE;
    }
    Log.error("cannot write the output: " + failure.getMessage() + ". Send it somewhere else.");
    return ExitCode.SOFTWARE;
  }

  static String explain(Throwable failure) {
    if (failure instanceof LaunchException
        || failure instanceof CubeFileException
        || failure instanceof MachineException
        || failure instanceof ModelException) {
      return String.valueOf(failure.getMessage());
    } else if (failure instanceof UncheckedIOException && failure.getCause() != null) {
      return explain(failure.getCause());
    } else if (failure instanceof IOException io) {
      return explainIo(io);
    } else if (failure instanceof InvalidPathException path) {
      return path.getInput() + " is no file name in this locale. Set LC_ALL to a UTF-8 locale.";
    } else if (failure instanceof OutOfMemoryError
        && String.valueOf(failure.getMessage()).contains("native thread")) {
      return "the system gives no more threads. Raise the limit that 'ulimit -u' shows.";
    } else if (failure instanceof OutOfMemoryError) {
      long mebibytes = Runtime.getRuntime().maxMemory() >> 20;
      return "out of memory with a heap of %s MiB. Allow more, as in JAVA_OPTS=-Xmx%sg coda ..."
          .formatted(mebibytes, mebibytes / 512 + 1);
    } else if (failure instanceof StackOverflowError) {
      return "the stack is too small for this input. Allow more, as in JAVA_OPTS=-Xss512m coda ...";
    }
    StackTraceElement[] trace = failure.getStackTrace();
    return failure + (trace.length == 0 ? "" : " at " + trace[0]) + ". This is a bug in Coda.";
  }

  private static String explainIo(IOException failure) {
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + ": no such file or directory. Check the path.";
    } else if (failure instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied. Change its permissions or use another path.";
    } else if (failure instanceof FileAlreadyExistsException existing) {
      return existing.getFile() + " exists already. Remove it or choose another name.";
    }
    String reason = Objects.toString(failure.getMessage(), failure.toString());
    return reason.endsWith(".") ? reason : reason + "." + IoRemedy.after(failure);
  }
}
