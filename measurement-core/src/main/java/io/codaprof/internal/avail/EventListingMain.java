package io.codaprof.internal.avail;

import io.codaprof.internal.Log;
import io.codaprof.internal.events.EventSource.Definition;
import io.codaprof.internal.events.NativeEvents;
import io.codaprof.internal.rank.Caller;
import io.codaprof.internal.rank.Ranks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The JVM in which {@code coda avail} initializes a user's class. It answers in a file, since the
 * class may print, and then halts, since the class may have started threads and shutdown hooks.
 */
public final class EventListingMain {
  /** The exit status that says that the file holds an error message. With 0 it is the listing. */
  public static final int FAILED = 86;

  private EventListingMain() {}

  /** The arguments are the file, the class, and how many seconds it may take. */
  public static void main(String[] args) throws InterruptedException {
    Path answer = Path.of(args[0]);
    String name = args[1];
    String exited = name + " ended the JVM while it was initialized. Name another class.";
    Runtime.getRuntime().addShutdownHook(new Thread(() -> end(answer, exited, FAILED)));
    FutureTask<Class<?>> loading =
        new FutureTask<>(() -> Class.forName(name, true, ClassLoader.getSystemClassLoader()));
    new Thread(loading, "initializer").start();
    try {
      loading.get(Long.parseLong(args[2]), TimeUnit.SECONDS);
      end(answer, listing(), 0);
    } catch (ExecutionException e) {
      end(answer, explain(name, e.getCause() == null ? e : e.getCause()), FAILED);
    } catch (TimeoutException e) {
      String remedy = " s. Name a class that only exports events.";
      end(answer, name + " was not initialized after " + args[2] + remedy, FAILED);
    }
  }

  private static String explain(String name, Throwable failure) {
    if (failure instanceof ClassNotFoundException) {
      return "the class " + name + " is not on the class path. Check -cp, and give its full name.";
    } else if (failure instanceof NoClassDefFoundError) {
      return name + " cannot be loaded: " + failure + ". Add what it needs to -cp.";
    } else if (failure instanceof UnsupportedClassVersionError) {
      return name + " was compiled for a newer Java. Set JAVA_HOME to that one.";
    }
    Throwable cause = failure;
    if (failure instanceof ExceptionInInitializerError && failure.getCause() != null) {
      cause = failure.getCause();
    }
    StackTraceElement[] trace = cause.getStackTrace();
    return oneLine(name + " threw " + cause)
        + (trace.length == 0 ? "" : " at " + trace[0])
        + " while it was initialized. Name a class that can be initialized outside a job.";
  }

  /** A line for each event, and its description below. */
  public static String listing() {
    List<Definition> events = new ArrayList<>();
    Ranks.events(Caller.find().mpj()).all().forEach(source -> events.add(source.definition()));
    NativeEvents provider = NativeEvents.find().orElse(null);
    if (provider != null) {
      provider.findLibraries();
      provider.libraryEvents(false).forEach(source -> events.add(source.definition()));
      events.addAll(provider.availableCounters());
    }
    int width = events.stream().mapToInt(event -> event.name().length()).max().orElse(0);
    StringBuilder text = new StringBuilder();
    for (Definition event : events) {
      text.append(event.name())
          .append(" ".repeat(width + 2 - event.name().length()))
          .append(event.integral() ? "long" : "double")
          .append(event.instant() ? ", instant" : ", delta")
          .append(event.writable() ? ", writable" : "")
          .append(event.unit().isEmpty() ? "" : ", " + oneLine(event.unit()))
          .append('\n');
      if (!event.description().isBlank()) {
        text.append("    ").append(oneLine(event.description())).append('\n');
      }
    }
    return text.toString();
  }

  /** A library's text must not steer the terminal, nor pass for another event. */
  private static String oneLine(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cs}]+", " ").strip();
  }

  private static synchronized void end(Path answer, String text, int status) {
    try {
      Files.writeString(answer, text);
      Runtime.getRuntime().halt(status);
    } catch (IOException e) {
      Log.error("cannot write " + answer + ": " + e);
      Runtime.getRuntime().halt(1);
    }
  }
}
