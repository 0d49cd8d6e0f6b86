package io.codaprof.internal.traces.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import io.codaprof.internal.traces.timeline.Picture.RowQuery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineIndexTest {
  private static final int STEPS = 3000;
  private static final long STEP = 1000;
  private static final int MPI = List.of(Activity.values()).indexOf(Activity.MPI);

  @TempDir Path directory;

  private record Call(String name, long from, long to) {}

  private static Picture picture(TimelineIndex index, long from, long to, int bins, int... threads)
      throws IOException {
    List<RowQuery> rows = Arrays.stream(threads).mapToObj(t -> new RowQuery(t, -1, true)).toList();
    return index.picture(new Picture.Query(from, to, bins, rows));
  }

  private static byte[] bytes(String base64) {
    return Base64.getDecoder().decode(base64);
  }

  /** In each step rank 0 works and sends for 1 ns, while rank 1 waits. Rank 1 then works once. */
  private Path exchange() throws IOException {
    return SyntheticThread.trace(
            directory,
            2,
            t -> {
              for (long end = STEP; end <= STEPS * STEP; end += STEP) {
                if (t.rank() == 0) {
                  t.work("solve", STEP - 1).send(1, 0, 8, end);
                } else {
                  t.receive(0, 0, 8, end);
                }
              }
              if (t.rank() == 1) {
                t.work("last", STEPS * STEP).pause(10, 12);
              }
            })
        .folder();
  }

  @Test
  void anyIntervalHasTheExactTimesAndVisits() throws IOException {
    SplittableRandom random = new SplittableRandom(19);
    List<Call> calls = new ArrayList<>();
    Trace trace =
        SyntheticThread.trace(
            directory,
            1,
            t -> {
              for (int call = 0; call < 20_000; call++) {
                long from = t.compute(random.nextInt(3)).now();
                String name = "f" + random.nextInt(7);
                t.work(name, random.nextInt(1 << random.nextInt(12)));
                calls.add(new Call(name, from, t.now()));
              }
            });
    TimelineIndex index = IndexStore.build(trace.folder(), Progress.NONE);
    for (int round = 0; round < 200; round++) {
      long from = calls.get(random.nextInt(calls.size())).from - random.nextInt(2) + 1;
      long to = from + 1 + random.nextLong(1L << random.nextInt(24));
      Map<String, Long> expected = new TreeMap<>();
      for (Call call : calls) {
        long nanos = Math.max(0, Math.min(to, call.to) - Math.max(from, call.from));
        expected.merge(call.name, nanos, Long::sum);
        expected.merge(
            call.name + " visits", call.from >= from && call.from < to ? 1L : 0, Long::sum);
      }
      Map<String, Long> found = new TreeMap<>();
      expected.keySet().forEach(key -> found.put(key, 0L));
      for (var time : index.profile(new IntervalProfile.Query(from, to, -1)).paths()) {
        String name = index.outline().paths().get(time.path()).name();
        found.replace(name, time.nanos());
        found.replace(name + " visits", time.visits());
      }
      assertThat(found).as("%d to %d", from, to).isEqualTo(expected);
    }
  }

  @Test
  void shortEventsStayVisibleButSmall() throws IOException {
    TimelineIndex index = IndexStore.build(exchange(), Progress.NONE);
    List<Picture.Row> rows = picture(index, 0, 2 * STEPS * STEP, 4, 0, 1).rows();

    assertThat(bytes(rows.get(0).shares())[MPI]).isEqualTo((byte) 1);
    assertThat(rows.get(0).calls()).isEmpty();
    assertThat(bytes(rows.get(1).shares())[MPI]).isEqualTo((byte) 255);
    assertThat(bytes(rows.get(1).pauses())).containsExactly(1, 0, 0, 0);
    assertThat(bytes(rows.get(0).critical())).containsExactly(-1, -1, 0, 0);
    assertThat(bytes(rows.get(1).critical())).endsWith(-1, -1);
  }

  @Test
  void manyArrowsAreThinnedAndFewAreAllThere() throws IOException {
    TimelineIndex index = IndexStore.build(exchange(), Progress.NONE);
    Picture all = picture(index, 0, index.outline().end(), 10, 0, 1);
    assertThat(all.thinning()).isGreaterThan(1);
    assertThat(all.arrows()).hasSize(STEPS / all.thinning()).doesNotHaveDuplicates();

    for (int[] threads : new int[][] {{0}, {1}, {0, 1}}) {
      Picture few = picture(index, 1500, 3500, 10, threads);
      assertThat(few.thinning()).isEqualTo(1);
      assertThat(few.arrows())
          .containsExactly(
              new Picture.Arrow(0, 1999, 1, 2000, 8), new Picture.Arrow(0, 2999, 1, 3000, 8));
    }
  }

  @Test
  void theIndexIsAsPrivateAsTheLogsAndServesOnlyThem() throws IOException {
    Path folder = exchange();
    var mode = PosixFilePermissions.fromString("rw-r-----");
    Files.setPosixFilePermissions(Trace.fileOf(folder, 0), mode);
    Files.setPosixFilePermissions(Trace.fileOf(folder, 1), mode);
    assertThat(IndexStore.find(folder)).isEmpty();
    Outline built = IndexStore.build(folder, Progress.NONE).outline();

    assertThat(IndexStore.find(folder).orElseThrow().outline()).isEqualTo(built);
    assertThat(Files.getPosixFilePermissions(folder.resolve(IndexStore.NAME))).isEqualTo(mode);
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files).hasSize(3);
    }
    Files.delete(Trace.fileOf(folder, 1));
    assertThat(IndexStore.find(folder)).isEmpty();
    assertThat(IndexStore.build(folder, Progress.NONE).outline().ranks())
        .containsExactly("", "no log");
  }

  @Test
  void damageIsNoticed() throws IOException {
    Path folder = exchange();
    IndexStore.build(folder, Progress.NONE);
    Path file = folder.resolve(IndexStore.NAME);
    byte[] whole = Files.readAllBytes(file);
    for (int length : new int[] {0, 5, whole.length / 2, whole.length - 1}) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThat(IndexStore.find(folder)).isEmpty();
    }
    byte[] newer = whole.clone();
    newer[3]++;
    Files.write(file, newer);
    assertThat(IndexStore.find(folder)).isEmpty();

    whole[30]++;
    Files.write(file, whole);
    TimelineIndex index = IndexStore.find(folder).orElseThrow();
    assertThatThrownBy(() -> picture(index, 0, 40 * STEP, 1000, 0, 1))
        .isInstanceOf(DamagedIndexException.class);
  }
}
