package io.codaprof.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceFormatTest {
  private static final Header HEADER = new Header("a1", 0, 1, 7, Map.of("key", "välue"));

  @TempDir Path directory;

  @Test
  void eventsComeBackAcrossBlocks() throws IOException {
    List<String> written = write(HEADER, 20_000);
    assertThat(read()).isEqualTo(written);
    assertThat(Trace.open(directory).header()).isEqualTo(HEADER);
  }

  @Test
  void aLogThatIsCutAnywhereGivesItsBeginning() throws IOException {
    List<String> written = write(HEADER, 5_000);
    byte[] whole = Files.readAllBytes(log());
    for (int length = whole.length - 1; length > 100; length -= 1999) {
      Files.write(log(), Arrays.copyOf(whole, length));
      List<String> read = read();
      assertThat(read).hasSizeLessThan(written.size()).isEqualTo(written.subList(0, read.size()));
    }
  }

  @Test
  void aChangedByteNeverGivesAWholeLog() throws IOException {
    int events = write(HEADER, 40).size();
    byte[] whole = Files.readAllBytes(log());
    for (int i = 0; i < whole.length; i++) {
      byte[] changed = whole.clone();
      changed[i] ^= 0x10;
      Files.write(log(), changed);
      try {
        assertThat(read()).hasSizeLessThan(events);
      } catch (TraceException e) {
        assertThat(e).hasMessageContaining("0.codalog");
      }
    }
  }

  @Test
  void aNewerVersionIsNamed() throws IOException {
    write(HEADER, 1);
    byte[] bytes = Files.readAllBytes(log());
    bytes[8] = 3;
    Files.write(log(), bytes);
    assertThatThrownBy(this::read).hasMessageContaining("format version 3");
  }

  @Test
  void theLatestRunIsTakenAndAMissingRankIsNamed() throws IOException {
    write(new Header("b2", 0, 2, 9, Map.of()), 1);
    write(HEADER, 1);
    assertThat(Trace.open(directory).otherRuns()).isEqualTo(1);
    assertThatThrownBy(this::read).hasMessageContaining("rank 1 has no log");
    assertThat(Trace.open(log().getParent()).readers()).hasSize(1);
  }

  private Path log() {
    return Trace.fileOf(Trace.folderOf(directory, "a1"), 0);
  }

  private List<String> write(Header header, int count) throws IOException {
    Random random = new Random(11);
    List<String> written = new ArrayList<>();
    try (TraceWriter out = new TraceWriter(directory, header)) {
      for (int i = 0; i <= count; i++) {
        TraceEvent event =
            i == count ? new TraceEvent.End(3, 4) : randomEvent(random, header, out.paths());
        out.write(event);
        written.add(describe(event, out.paths()));
      }
    }
    return written;
  }

  private List<String> read() throws IOException {
    TraceReader in = Trace.open(directory).readers().get(0);
    List<String> read = new ArrayList<>();
    for (TraceEvent event = in.next(); event != null; event = in.next()) {
      read.add(describe(event, in.paths()));
    }
    return read;
  }

  private static TraceEvent randomEvent(Random random, Header header, CallPaths paths) {
    RegionDef region = RegionDef.of("user", "r" + random.nextInt(30), "function");
    int path = paths.child(random.nextInt(Math.min(paths.size(), 20)), region);
    long big = random.nextLong() >>> 1;
    int tag = random.nextInt(Integer.MAX_VALUE);
    return switch (random.nextInt(8)) {
      case 0 -> new TraceEvent.Work(path, big, tag);
      case 1 -> new TraceEvent.Call(path);
      case 2 ->
          new TraceEvent.Send(3, 0, tag, path, big, List.of(TraceEvent.Mode.values()).get(tag % 3));
      case 3 -> new TraceEvent.Receive(5, TraceEvent.ANY, TraceEvent.ANY, big);
      case 4 -> new TraceEvent.Completion(big, 0, tag);
      case 5 -> new TraceEvent.Probe(3, 0, tag);
      case 6 -> new TraceEvent.Refusal("reason " + tag);
      default ->
          new TraceEvent.Collective(
              List.of(TraceEvent.Operation.values()).get(tag % 12),
              new CommunicatorGroup(header, path, 0),
              0,
              big,
              new int[] {tag},
              1,
              2);
    };
  }

  private static String describe(TraceEvent event, CallPaths paths) {
    if (event instanceof TraceEvent.Collective each) {
      return List.of(each.operation(), each.group().context(), each.bytes(), each.sizes()[0])
          + " "
          + List.of(each.sent(), each.received());
    }
    return event + (event instanceof TraceEvent.Call call ? paths.region(call.path()).name() : "");
  }
}
