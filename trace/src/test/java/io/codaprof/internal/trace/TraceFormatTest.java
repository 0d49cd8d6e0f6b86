package io.codaprof.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import io.codaprof.internal.trace.walk.TraceVisitor;
import io.codaprof.internal.trace.walk.TraceWalk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TraceFormatTest extends InScratchFolder {
  private static final Header HEADER = new Header("a1", 0, 1, 7, Map.of("key", "välue"));
  private static final int THREADS = 3;

  @Property(tries = 10)
  void eventsComeBackAcrossBlocks(@ForAll long seed) throws IOException {
    List<List<String>> written = write(seed, 8_000, 5_000);
    assertThat(read()).isEqualTo(written);
    assertThat(Trace.open(directory).header()).isEqualTo(HEADER);
    assertThat(index().end()).isEqualTo(LogEnd.FINALIZED);
    assertThat(index().events()).isEqualTo(8_000);
  }

  @Property(tries = 1)
  void aLogThatIsCutAnywhereGivesItsWholeBlocks(@ForAll long seed) throws IOException {
    List<List<String>> written = write(seed, 24, 8);
    byte[] whole = Files.readAllBytes(log());
    List<LogIndex.Block> blocks =
        index().threads().stream().flatMap(each -> each.blocks.stream()).toList();
    int headerEnd =
        LogFile.START_BYTES
            + BlockHead.BYTES
            + ByteBuffer.wrap(whole).getInt(LogFile.START_BYTES + 33);
    for (int length = 0; length < whole.length; length++) {
      Files.write(log(), Arrays.copyOf(whole, length));
      if (length < headerEnd) {
        assertThatThrownBy(this::read).hasMessageContaining("cut short before its first event");
        continue;
      }
      List<List<String>> read = read();
      for (int thread = 0; thread < read.size(); thread++) {
        assertThat(read.get(thread))
            .isEqualTo(written.get(thread).subList(0, read.get(thread).size()));
      }
      int kept = length;
      assertThat(read.stream().mapToInt(List::size).sum())
          .isEqualTo(
              blocks.stream()
                  .filter(each -> each.offset() + each.head().length() <= kept)
                  .mapToInt(each -> each.head().events())
                  .sum());
      TraceWalk walk = TraceWalk.of(Trace.open(directory));
      walk.run(new TraceVisitor() {});
      assertThat(walk.end(0)).isEqualTo(LogEnd.CUT_SHORT);
    }
  }

  @Property(tries = 1)
  void anyChangedByteGetsOneLine(@ForAll long seed) throws IOException {
    write(seed, 30, 15);
    byte[] whole = Files.readAllBytes(log());
    for (int i = 0; i < whole.length; i++) {
      byte[] changed = whole.clone();
      changed[i] ^= 0x10;
      Files.write(log(), changed);
      assertThatThrownBy(this::read)
          .isInstanceOf(TraceException.class)
          .hasMessageMatching(".*0\\.codalog.*");
    }
  }

  @Property(tries = 200)
  void wrongContentWithRightChecksumsIsReadOrRefused(@ForAll long seed) throws IOException {
    // Few events for each block, so that most stay plain.
    write(seed, 24, 6);
    Random random = new Random(seed);
    ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(log()));
    for (int head = LogFile.START_BYTES, length;
        head < file.limit();
        head += BlockHead.BYTES + length) {
      length = file.getInt(head + 33);
      if (random.nextInt(10) == 0) {
        file.put(head + random.nextInt(BlockHead.BYTES + length), (byte) random.nextInt());
      }
      byte[] content =
          Arrays.copyOfRange(file.array(), head + BlockHead.BYTES, head + BlockHead.BYTES + length);
      file.putInt(head + 37, BlockHead.checksumOf(content, length));
      file.putInt(
          head + 41, BlockHead.checksumOf(Arrays.copyOfRange(file.array(), head, head + 41), 41));
    }
    Files.write(log(), file.array());
    try {
      Trace trace = Trace.open(directory);
      TraceWalk.of(trace).run(new TraceVisitor() {});
      TraceReader steps = trace.readers().get(0);
      for (int count = 0; steps.next() != null; count++) {
        assertThat(count).isLessThan(200);
      }
    } catch (TraceException e) {
      assertThat(e).hasMessageMatching("(?s).*\\.codalog.*\\.");
    }
  }

  @Example
  void foreignNewerAndOversizedFilesAreNamed() throws IOException {
    write(1, 1, 1);
    byte[] bytes = Files.readAllBytes(log());
    Files.write(
        log(),
        new BlockHead(0, 0, 0, 0, 0, 1, Integer.MAX_VALUE, 0).encode(),
        StandardOpenOption.APPEND);
    assertThatThrownBy(this::read).hasMessageContaining("impossible length");
    bytes[8] = 3;
    Files.write(log(), bytes);
    assertThatThrownBy(this::read).hasMessageContaining("format version 3");
    Files.writeString(log(), "hi");
    assertThatThrownBy(this::read).hasMessageContaining("not a log of Coda's");
    SyntheticThread.write(
        directory.resolve("huge"), new Header("h", 0, Integer.MAX_VALUE, 0, Map.of()), own -> {});
    assertThatThrownBy(() -> Trace.open(directory.resolve("huge")))
        .hasMessageContaining("over 1048576 ranks");
  }

  @Example
  void theLatestRunIsTakenAndAMissingRankIsNamed() throws IOException {
    SyntheticThread.write(directory, new Header("b2", 0, 2, 9, Map.of()), own -> {});
    write(1, 1, 1);
    assertThat(Trace.open(directory).otherRuns()).isEqualTo(1);
    assertThatThrownBy(Trace.open(directory)::readers).hasMessageContaining("rank 1 has no log");
    assertThat(Trace.open(log().getParent()).readers()).hasSize(1);
  }

  @Example
  void aLogStaysWithinItsLimit() throws IOException {
    LogWriter log = new LogWriter(directory, HEADER, 100_000);
    ThreadWriter main = log.thread("main", CallPaths.ROOT, 0, 0);
    new Random(1).longs(200_000).forEach(id -> main.link(ThreadLink.ARRIVE, id, 1, 0));
    assertThat(log.isOpen()).isFalse();
    assertThat(log.end(2)).isEqualTo(LogEnd.SIZE_LIMIT);
    assertThat(Files.size(log())).isBetween(60_000L, 100_000L);
    assertThat(TraceWalk.of(Trace.open(directory)).warnings())
        .singleElement()
        .asString()
        .contains("size limit on rank 0");
    assertThat(Trace.open(directory).readers().get(0).next().toString())
        .contains("CODA_TRACE_LIMIT");
  }

  @Example
  void threadsThatRaceTheWriterLoseNothing() throws Exception {
    int count = 1_000_000;
    LogWriter log = new LogWriter(directory, HEADER, Long.MAX_VALUE);
    FutureTask<LogEnd> server = new FutureTask<>(() -> log.serve(() -> 0));
    new Thread(server).start();
    List<FutureTask<Void>> owners = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      ThreadWriter out = log.thread("t", CallPaths.ROOT, 0, 0);
      owners.add(
          new FutureTask<>(
              () -> IntStream.range(0, count).forEach(id -> out.link(ThreadLink.ARRIVE, id, id, 0)),
              null));
      new Thread(owners.get(i)).start();
    }
    for (FutureTask<Void> owner : owners) {
      log.flush(0);
      owner.get();
    }
    log.end(count);
    assertThat(server.get()).isEqualTo(LogEnd.FINALIZED);
    LogIndex index = index();
    for (LogIndex.Lane lane : index.threads()) {
      int inOrder = 0;
      for (ThreadCursor event = new ThreadCursor(index, lane); event.next(); ) {
        inOrder +=
            event.kind == EventKind.LINK && event.id == inOrder && event.time == inOrder ? 1 : 0;
      }
      assertThat(inOrder).isEqualTo(count);
    }
  }

  private Path log() {
    return Trace.fileOf(Trace.folderOf(directory, "a1"), 0);
  }

  private LogIndex index() throws IOException {
    return Trace.open(directory).timedLogs().get(0);
  }

  private List<List<String>> write(long seed, int count, int flushEvery) throws IOException {
    Random random = new Random(seed);
    LogWriter log = new LogWriter(directory, HEADER, Long.MAX_VALUE);
    log.group(new CommunicatorGroup(HEADER, 3));
    long time = -1_000;
    long cpu = 5;
    List<ThreadWriter> threads = new ArrayList<>();
    List<List<String>> written = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      threads.add(log.thread("t" + i, CallPaths.ROOT, time, cpu));
      written.add(new ArrayList<>());
    }
    int[] depths = new int[THREADS];
    for (int i = 1; i <= count; i++) {
      long step = random.nextLong() >>> (24 + random.nextInt(40));
      time += step;
      cpu += random.nextBoolean() ? step : random.nextInt(3) * 100L;
      int thread = random.nextInt(THREADS);
      ThreadWriter out = threads.get(thread);
      long big = random.nextLong() >>> 1;
      int tag = random.nextInt(Integer.MAX_VALUE);
      String name = "r" + random.nextInt(4);
      int path = log.path(CallPaths.ROOT, RegionDef.of("user", name, "function"), List.of());
      EventKind kind =
          List.of(EventKind.values()).get(random.nextInt(EventKind.values().length - 1));
      kind = kind == EventKind.LEAVE && depths[thread] == 0 ? EventKind.ENTER : kind;
      depths[thread] +=
          kind == EventKind.LEAVE
              ? -1
              : kind == EventKind.ENTER || kind == EventKind.RESUME ? 1 : 0;
      List<Object> operands =
          switch (kind) {
            case ENTER -> {
              out.enter(path, time, cpu);
              yield List.of(name, cpu);
            }
            case RESUME -> {
              out.resume(path, time, cpu);
              yield List.of(name, cpu);
            }
            case LEAVE -> {
              out.leave(time, cpu);
              yield List.of(cpu);
            }
            case SEND -> {
              out.send(
                  time, 0, -tag, 0, tag, i, big, List.of(TraceEvent.Mode.values()).get(tag % 3));
              yield List.of(-tag, 0, tag, i, big, List.of(TraceEvent.Mode.values()).get(tag % 3));
            }
            case SEND_COMPLETED -> {
              out.sendCompleted(time, big);
              yield List.of(big);
            }
            case POST -> {
              out.post(time, 0, 3, TraceEvent.ANY, TraceEvent.ANY, i);
              yield List.of(3, TraceEvent.ANY, TraceEvent.ANY, i, 0);
            }
            case RECEIVED -> {
              out.received(time, 0, 3, 0, tag, tag % i, big);
              yield List.of(3, 0, tag, tag % i, big);
            }
            case PROBED -> {
              out.probed(time, 0, 3, 0, tag);
              yield List.of(3, 0, tag, 0, 0);
            }
            case COLLECTIVE -> {
              out.collective(
                  time,
                  0,
                  List.of(TraceEvent.Operation.values()).get(tag % 12),
                  0,
                  big,
                  new int[] {tag},
                  1,
                  2);
              yield List.of(List.of(TraceEvent.Operation.values()).get(tag % 12), big, tag, 1, 2);
            }
            case LINK -> {
              out.link(List.of(ThreadLink.values()).get(tag % 10), -big, time, cpu);
              yield List.of(List.of(ThreadLink.values()).get(tag % 10), -big, cpu);
            }
            case FLUSHED, PAUSE -> {
              out.flushed(time, tag);
              yield List.of(tag);
            }
          };
      written.get(thread).add(kind + " " + time + operands);
      if (i % flushEvery == 0) {
        log.flush(time);
      }
    }
    log.end(time);
    return written;
  }

  private List<List<String>> read() throws IOException {
    LogIndex log = index();
    List<List<String>> read = new ArrayList<>();
    for (LogIndex.Lane lane : log.threads()) {
      List<String> events = new ArrayList<>();
      for (ThreadCursor in = new ThreadCursor(log, lane); in.next(); ) {
        List<Object> operands =
            switch (in.kind) {
              case ENTER, RESUME -> List.of(log.paths().region(in.path).name(), in.cpu);
              case LEAVE -> List.of(in.cpu);
              case SEND -> List.of(in.context, in.peer, in.tag, in.request, in.bytes, in.mode);
              case SEND_COMPLETED -> List.of(in.request);
              case POST, RECEIVED, PROBED ->
                  List.of(in.context, in.peer, in.tag, in.request, in.bytes);
              case COLLECTIVE -> List.of(in.operation, in.bytes, in.sizes[0], in.sent, in.received);
              case LINK -> List.of(in.link, in.id, in.cpu);
              case FLUSHED, PAUSE -> List.of(in.nanos);
            };
        events.add(in.kind + " " + in.time + operands);
      }
      read.add(events);
    }
    return read;
  }
}
