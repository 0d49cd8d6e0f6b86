package io.codaprof.internal.traces.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import io.codaprof.internal.trace.walk.TraceWalk;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChromeExportTest {
  private static final long END = Long.MAX_VALUE;

  @TempDir Path directory;

  private record Slice(int pid, int tid, String name, long start, long end) {}

  private record Flow(int from, long sent, int to, long received) {}

  /** An export that is strict JSON, whose slices nest and whose flows have both ends in slices. */
  private final class Exported {
    final List<Slice> slices = new ArrayList<>();
    final List<Flow> flows = new ArrayList<>();
    final List<String> names = new ArrayList<>();
    final JsonObject json;

    Exported(TraceWalk walk, List<String> ranks, String thread, long from, long to)
        throws IOException {
      StringWriter out = new StringWriter();
      TraceSelection selection = TraceSelection.of(walk, ranks, thread, from, to);
      ChromeExport.write(walk, selection, directory, out, Progress.NONE);
      assertThat(UTF_8.newEncoder().canEncode(out.toString())).isTrue();
      GsonBuilder strict = new GsonBuilder().setStrictness(Strictness.STRICT);
      json = strict.create().fromJson(out.toString(), JsonObject.class);
      Deque<JsonObject> stack = new ArrayDeque<>(); // One for all threads, as in DevTools.
      Map<Integer, Long> latest = new HashMap<>();
      Map<JsonElement, JsonObject> starts = new HashMap<>();
      List<JsonObject> ends = new ArrayList<>();
      for (JsonElement element : json.getAsJsonArray("traceEvents")) {
        JsonObject event = element.getAsJsonObject();
        int tid = event.get("tid").getAsInt();
        String phase = event.get("ph").getAsString();
        if (phase.matches("[BE]")) {
          assertThat(time(event)).isGreaterThanOrEqualTo(latest.getOrDefault(tid, 0L));
          latest.put(tid, time(event));
        }
        switch (phase) {
          case "B" -> stack.push(event);
          case "E" -> {
            JsonObject begin = stack.pop();
            assertThat(begin.get("tid").getAsInt()).isEqualTo(tid);
            String name = begin.get("name").getAsString();
            assertThat(event.get("name").getAsString()).isEqualTo(name);
            slices.add(new Slice(event.get("pid").getAsInt(), tid, name, time(begin), time(event)));
          }
          case "s" -> assertThat(starts.put(event.get("id"), event)).isNull();
          case "f" -> ends.add(event);
          default -> {
            if (event.get("name").getAsString().endsWith("_name")) {
              names.add(event.getAsJsonObject("args").get("name").getAsString());
            }
          }
        }
      }
      assertThat(stack).isEmpty();
      for (JsonObject end : ends) {
        JsonObject start = starts.remove(end.get("id"));
        flows.add(
            new Flow(
                start.get("tid").getAsInt(), time(start), end.get("tid").getAsInt(), time(end)));
      }
      assertThat(starts).isEmpty();
      assertThat(flows)
          .allMatch(f -> isInCall(f.from(), f.sent()) && isInCall(f.to(), f.received()));
    }

    private boolean isInCall(int tid, long time) {
      return slices.stream()
          .filter(slice -> slice.tid() == tid && slice.name().startsWith("MPI_"))
          .anyMatch(slice -> slice.start() <= time && time <= slice.end());
    }

    private static long time(JsonObject event) {
      return event.get("ts").getAsBigDecimal().movePointRight(3).longValueExact();
    }
  }

  /** Three ranks pass messages round a ring, in steps of 10 ns. */
  private TraceWalk ring() throws IOException {
    return TraceWalk.of(
        SyntheticThread.trace(
            directory,
            3,
            t -> {
              t.thread("worker").work("task", 25).end();
              t.enter("main");
              for (int step = 0; step < 6; step++) {
                t.work("solve", 2 + t.rank()).send((t.rank() + 1) % 3, 0, 8, 10 * step + 6);
                t.receive((t.rank() + 2) % 3, 0, 8, 10 * step + 9).compute(1);
              }
              t.pause(11, 15).pause(14, 18).leave();
            }));
  }

  @Test
  void slicesFlowsAndNamesAreThoseOfTheRun() throws IOException {
    Exported all = new Exported(ring(), List.of(), null, 0, END);
    assertThat(all.names).contains("MPI Rank 2", "main", "worker", "Collection pauses");
    assertThat(all.slices)
        .contains(new Slice(1, 1, "PROGRAM", 0, 60), new Slice(3, 3, "solve", 10, 14))
        .hasSize(3 * (2 + 6 * 3 + 1 + 2));
    assertThat(all.flows).hasSize(18).contains(new Flow(3, 14, 1, 19));
  }

  @Test
  void anySelectionIsTheWholeExportClipped() throws IOException {
    TraceWalk walk = ring();
    Exported all = new Exported(walk, List.of(), null, 0, END);
    Random random = new Random(1);
    for (int i = 0; i < 100; i++) {
      long from = random.nextInt(60);
      long to = from + 1 + random.nextInt(30);
      int last = random.nextInt(3);
      Exported part = new Exported(walk, List.of("0-" + last), null, from, to);
      assertThat(part.slices)
          .containsExactlyInAnyOrderElementsOf(
              all.slices.stream()
                  .filter(s -> s.pid() <= last + 1 && s.end() > from && s.start() < to)
                  .map(
                      s ->
                          new Slice(
                              s.pid(),
                              s.tid(),
                              s.name(),
                              Math.max(from, s.start()),
                              Math.min(to, s.end())))
                  .toList());
      assertThat(part.flows)
          .containsExactlyInAnyOrderElementsOf(
              all.flows.stream()
                  .filter(f -> Math.max(f.from(), f.to()) <= last + 1)
                  .filter(f -> f.sent() >= from && f.received() < to)
                  .toList());
    }
  }

  @Test
  void aSelectionOfNothingIsRefused() throws IOException {
    TraceWalk walk = ring();
    assertThat(new Exported(walk, List.of("2", " 0"), "1", 0, 10).slices)
        .map(Slice::name)
        .containsExactly("task", "task");
    assertThatThrownBy(() -> TraceSelection.of(walk, List.of("1-3"), null, 0, END))
        .hasMessageContaining("within 0-2");
    assertThatThrownBy(() -> TraceSelection.of(walk, List.of(), "absent", 0, END))
        .hasMessageContaining("no thread 'absent'");
    assertThatThrownBy(() -> TraceSelection.of(walk, List.of(), null, 1000, END))
        .hasMessageContaining("lasts only");
  }

  @Test
  void aKilledJobSaysSoAndNamesStayText() throws IOException {
    String name = "\"\\\0\n</script>😀" + "x".repeat(100_000);
    TraceWalk walk =
        TraceWalk.of(
            SyntheticThread.trace(
                directory,
                2,
                t -> {
                  t.thread(name).work("half \ud83d", 1);
                  t.enter(name).send(1 - t.rank(), 0, 8, 5).crash();
                }));
    Exported all = new Exported(walk, List.of(), null, 0, END);
    assertThat(all.names).contains("MPI Rank 0 (partial: cut short)", name);
    assertThat(all.slices).map(Slice::name).contains(name);
    assertThat(all.flows).isEmpty();
    assertThat(all.json.getAsJsonObject("otherData").getAsJsonArray("warnings")).isNotEmpty();
  }
}
