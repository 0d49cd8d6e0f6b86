package io.codaprof.internal.rank;

import io.codaprof.internal.Privileged;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The code that called the API.
 *
 * @param mpj the loader of the MPJ that it sees, which is the only dependable key to its rank
 */
public record Caller(@Nullable ClassLoader mpj, String file, int line) {
  // Hidden frames, because Coda::region run by a pool thread has no other frame of its rank.
  private static final StackWalker WALKER =
      new Privileged<StackWalker>() {
        @Override
        public StackWalker run() {
          return StackWalker.getInstance(
              EnumSet.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES));
        }
      }.call();

  private static final ClassValue<Optional<ClassLoader>> MPJ_SEEN_BY =
      new ClassValue<>() {
        @Override
        protected Optional<ClassLoader> computeValue(Class<?> type) {
          return Optional.ofNullable(mpjSeenBy(type.getClassLoader()));
        }
      };

  private static final Function<Stream<StackFrame>, Caller> SEARCH =
      new Function<>() {
        @Override
        public Caller apply(Stream<StackFrame> frames) {
          return search(frames.iterator());
        }
      };

  /** Whoever called the method that calls this one. */
  public static Caller find() {
    return WALKER.walk(SEARCH);
  }

  /** The loader that defines {@code mpi.MPI} for this one, or null if it sees no MPJ. */
  public static @Nullable ClassLoader mpjSeenBy(@Nullable ClassLoader loader) {
    if (loader == null) {
      return null;
    }
    try {
      return Class.forName("mpi.MPI", false, loader).getClassLoader();
    } catch (ClassNotFoundException | LinkageError e) {
      return null;
    }
  }

  /** The path of a class's source file below its source root. */
  public static String sourcePath(String className, @Nullable String fileName) {
    String directory = className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/');
    return fileName == null ? "" : directory + fileName;
  }

  private static Caller search(Iterator<StackFrame> frames) {
    String file = "";
    int line = -1;
    while (frames.hasNext()) {
      StackFrame frame = frames.next();
      Class<?> type = frame.getDeclaringClass();
      if (type == Caller.class
          || type.getName().equals("io.codaprof.Coda")
          || type.getPackageName().equals("io.codaprof.events")
          || type.getPackageName().equals("io.codaprof.model")
          || type.getClassLoader() == null) {
        continue;
      }
      if (file.isEmpty()) {
        file = sourcePath(type.getName(), frame.getFileName());
        line = Math.max(-1, frame.getLineNumber());
      }
      Optional<ClassLoader> mpj = MPJ_SEEN_BY.get(type);
      if (mpj.isPresent()) {
        return new Caller(mpj.get(), file, line);
      }
    }
    return new Caller(null, file, line);
  }
}
