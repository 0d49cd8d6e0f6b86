package io.codaprof.internal.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a program under a deadline, without the developer's own Coda or Score-P settings. */
public final class Command {
  private final ProcessBuilder builder;
  private Duration timeout = Duration.ofMinutes(3);

  /** What a program left behind. */
  public record Result(int status, String out, String err) {
    /** Both streams, since MPJ's launcher merges them and ours does not. */
    public String all() {
      return out + err;
    }
  }

  /** A program that was started. Closing it ends what is left of it. */
  public final class Running implements AutoCloseable {
    private final Path out = Files.createTempFile("coda-test", ".out");
    private final Path err = Files.createTempFile("coda-test", ".err");
    private final Process process =
        builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();

    private Running() throws IOException {
      process.getOutputStream().close();
    }

    public Process process() {
      return process;
    }

    /** Waits until either stream holds the text. */
    public void awaitOutput(String text) throws InterruptedException {
      long deadline = System.nanoTime() + timeout.toNanos();
      while (true) {
        boolean alive = process.isAlive();
        if ((read(out) + read(err)).contains(text)) {
          return;
        }
        if (!alive || System.nanoTime() > deadline) {
          throw failure("never printed '" + text + "'");
        }
        Thread.sleep(20);
      }
    }

    /** Waits for the end, and fails the test if that takes too long. */
    public Result await() throws InterruptedException {
      if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
        throw failure("still ran after " + timeout);
      }
      return new Result(process.exitValue(), read(out), read(err));
    }

    private AssertionError failure(String what) {
      return new AssertionError(builder.command() + " " + what + "\n" + read(out) + read(err));
    }

    @Override
    public void close() throws IOException {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      Files.delete(out);
      Files.delete(err);
    }
  }

  private Command(List<String> words) {
    builder = new ProcessBuilder(words);
    builder.environment().keySet().removeIf(name -> name.matches("(CODA|SCOREP)_.*"));
  }

  /** A command of these words; a collection stands for its elements. */
  public static Command of(Object... words) {
    List<String> flat = new ArrayList<>();
    for (Object word : words) {
      if (word instanceof Collection<?> several) {
        several.forEach(each -> flat.add(String.valueOf(each)));
      } else {
        flat.add(word.toString());
      }
    }
    return new Command(flat);
  }

  /** The {@code java} that runs this test. */
  public static Path java() {
    return Path.of(System.getProperty("java.home"), "bin", "java");
  }

  public Command in(Path directory) {
    builder.directory(directory.toFile());
    return this;
  }

  public Command env(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  public Command withoutEnv(String name) {
    builder.environment().remove(name);
    return this;
  }

  public Command timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  public Running start() throws IOException {
    return new Running();
  }

  /** Runs the program to its end. */
  public Result run() {
    try (Running running = start()) {
      return running.await();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    }
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
