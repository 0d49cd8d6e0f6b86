package io.codaprof.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.codaprof.internal.analysis.Progress;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The standard streams, and what they can show. */
final class Terminal {
  /** Closing it removes the bar. */
  interface ProgressBar extends Progress, AutoCloseable {
    @Override
    default void close() {}
  }

  private static final Path STDOUT = Path.of("/dev/stdout");
  private static final int FILE_TYPE = 0xF000;
  private static final int PIPE = 0x1000;

  private static volatile @Nullable TextBar bar;
  private static volatile @Nullable IOException outputFailure;

  private Terminal() {}

  /** Standard output. Flush it; unlike {@code System.out}, it reports a full disk. */
  static Writer out() {
    return new BufferedWriter(new OutputStreamWriter(new StandardOutput(), UTF_8), 1 << 16);
  }

  /** Whether standard output may hold colours. */
  static boolean colour() {
    return isTerminal("stdout") && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
  }

  static ProgressBar progress(String activity) {
    if (!isTerminal("stderr")) {
      return (done, total) -> {};
    }
    removeBar();
    PrintStream screen = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    TextBar started = new TextBar(activity, screen, System::nanoTime);
    bar = started;
    return started;
  }

  /** Makes messages UTF-8, like the output, and keeps them off the bar's line. */
  static void takeOverStandardError() {
    System.setErr(
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8) {
          @Override
          public void write(byte[] bytes, int offset, int length) {
            TextBar shown = bar;
            if (shown != null) {
              shown.erase();
            }
            super.write(bytes, offset, length);
          }
        });
  }

  /** Why standard output could not be written, even if a {@code PrintWriter} has swallowed it. */
  static Optional<IOException> outputFailure() {
    return Optional.ofNullable(outputFailure);
  }

  /** Whether the failure means only that the reader of the output has left. */
  static boolean isClosedPipe(IOException failure) {
    if ("Broken pipe".equals(failure.getMessage())) {
      return true;
    }
    try {
      // The system translates the message, and a pipe fails for no other reason.
      return ((Integer) Files.getAttribute(STDOUT, "unix:mode") & FILE_TYPE) == PIPE;
    } catch (IOException | UnsupportedOperationException e) {
      return false;
    }
  }

  /** The start script tells, since Java cannot ask about one stream. */
  private static boolean isTerminal(String stream) {
    return Boolean.getBoolean("io.codaprof.terminal." + stream)
        && !"dumb".equals(System.getenv("TERM"));
  }

  private static void removeBar() {
    TextBar shown = bar;
    if (shown != null) {
      shown.close();
      bar = null;
    }
  }

  /** Closing it leaves the descriptor open. */
  private static final class StandardOutput extends OutputStream {
    private final OutputStream descriptor = new FileOutputStream(FileDescriptor.out);
    private final boolean mayReachScreen = !Files.isRegularFile(STDOUT);

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    @SuppressWarnings("StaticAssignmentOfThrowable") // A process has one standard output.
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (mayReachScreen) {
        removeBar();
      }
      try {
        descriptor.write(bytes, offset, length);
      } catch (IOException e) {
        outputFailure = e;
        throw e;
      }
    }
  }
}
