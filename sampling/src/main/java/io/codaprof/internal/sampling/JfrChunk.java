package io.codaprof.internal.sampling;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import one.jfr.ClassRef;
import one.jfr.JfrReader;
import one.jfr.MethodRef;
import one.jfr.StackTrace;
import one.jfr.event.AllocationSample;
import one.jfr.event.Event;
import one.jfr.event.ExecutionSample;
import org.jspecify.annotations.Nullable;

/** Reads the samples of Java threads from one chunk of async-profiler's JFR. */
final class JfrChunk {
  private static final byte INTERPRETED = 0;
  private static final byte CPP = 4;
  private static final byte KERNEL = 5;

  /** What async-profiler gives as the descriptor of a function that is no Java method. */
  private static final String NOT_JAVA = "()L;";

  private final JfrReader reader;
  private final Map<Integer, StackSample.Stack> stacks = new HashMap<>();
  private final Map<Long, Optional<MethodFrame>> frames = new HashMap<>();

  private JfrChunk(JfrReader reader) {
    this.reader = reader;
  }

  /**
   * Once {@code main} has returned, its native thread goes by another name and id, also in earlier
   * samples.
   */
  static void read(ByteBuffer bytes, long mainThread, List<StackSample> samples)
      throws IOException {
    try (JfrReader reader = new JfrReader(bytes)) {
      JfrChunk chunk = new JfrChunk(reader);
      for (Event event = reader.readEvent(); event != null; event = reader.readEvent()) {
        Long thread = reader.javaThreads.get(event.tid);
        if (thread != null
            && thread > 0
            && (event instanceof ExecutionSample || event instanceof AllocationSample)) {
          long allocated = event instanceof AllocationSample ? event.value() : 0;
          String name = reader.threads.get(event.tid);
          boolean wasMain = name.equals("DestroyJavaVM");
          samples.add(
              new StackSample(
                  event.time,
                  wasMain ? mainThread : thread,
                  wasMain ? "main" : name,
                  chunk.stack(event.stackTraceId),
                  allocated));
        }
      }
    }
  }

  /** Without frames if it could not be walked to its end. */
  private StackSample.Stack stack(int id) {
    StackSample.Stack known = stacks.get(id);
    if (known != null) {
      return known;
    }
    StackTrace trace = reader.stackTraces.get(id);
    int depth =
        trace == null || trace.methods.length >= NativeSampler.DEEPEST_STACK
            ? 0
            : trace.methods.length;
    MethodFrame[] found = new MethodFrame[depth];
    int[] lines = new int[depth];
    int count = 0;
    boolean interpreted = false;
    for (int i = depth - 1; trace != null && i >= 0; i--) {
      MethodFrame frame =
          trace.types[i] == CPP || trace.types[i] == KERNEL ? null : frame(trace.methods[i]);
      interpreted = frame != null && trace.types[i] == INTERPRETED;
      if (frame != null) {
        found[count] = frame;
        lines[count++] = trace.locations[i] >>> 16;
      } else if (count == 0 && nameOf(trace.methods[i]).startsWith("break_")) {
        break;
      }
    }
    known =
        new StackSample.Stack(
            Arrays.copyOf(found, count), Arrays.copyOf(lines, count), interpreted);
    stacks.put(id, known);
    return known;
  }

  private @Nullable MethodFrame frame(long id) {
    Optional<MethodFrame> known = frames.get(id);
    if (known == null) {
      MethodRef method = reader.methods.get(id);
      ClassRef type = method == null ? null : reader.classes.get(method.cls);
      String descriptor = method == null ? NOT_JAVA : symbol(method.sig);
      known =
          type == null || descriptor.equals(NOT_JAVA)
              ? Optional.empty()
              : Optional.of(
                  new MethodFrame(symbol(type.name).replace('/', '.'), nameOf(id), descriptor));
      frames.put(id, known);
    }
    return known.orElse(null);
  }

  private String nameOf(long id) {
    MethodRef method = reader.methods.get(id);
    return method == null ? "" : symbol(method.name);
  }

  private String symbol(long id) {
    byte[] text = reader.symbols.get(id);
    return text == null ? "" : new String(text, UTF_8);
  }
}
