package io.codaprof.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.entry;

import io.codaprof.internal.Log;
import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.events.Multiset;
import io.codaprof.internal.events.RecordedValues;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class EventsTest {
  private static final String A = "sde:::L::a";
  private static final String B = "sde:::L::b";
  private static final String C = "sde:::L::c";

  private final EventRegistry registry = new EventRegistry();
  private final Library library = new Library("L", registry);

  private Reading start(String... names) {
    return new Reading(
        registry,
        () -> {
          throw new AssertionError("reading must not start a measurement");
        },
        List.of(names));
  }

  private static String stderrOf(Runnable action) {
    PrintStream original = System.err;
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Log.useSystemErr();
    System.setErr(new PrintStream(err, true, UTF_8));
    try {
      action.run();
    } finally {
      System.setErr(original);
    }
    return err.toString(UTF_8);
  }

  @Test
  void readingsOfADeltaAreIndependentAndExact() {
    AtomicLong variable = new AtomicLong(Long.MAX_VALUE - 9);
    library.event("a").variable(variable);
    Reading first = start(A);
    variable.addAndGet(3);
    Reading second = start(A);
    variable.addAndGet(2);
    assertThat(first.read(A)).isEqualTo(5L);
    first.reset();
    variable.addAndGet(1);
    first.stop();
    variable.addAndGet(1);
    assertThat(first.read(A)).isEqualTo(1L);
    assertThat(second.read(A)).isEqualTo(4L);
    assertThatIllegalStateException().isThrownBy(first::reset).withMessageContaining("stopped");
    assertThatIllegalArgumentException().isThrownBy(() -> second.read(B));
  }

  @Test
  void onlyAnInstantCounterCountsWhileNobodyListens() {
    Counter delta = library.event("a").counter();
    Counter level = library.event("b").instant().counter();
    delta.add(7);
    level.add(7);
    assertThat(delta.source.readLong()).isZero();
    try (Reading reading = start(A, B)) {
      IntStream.range(0, 10_000).parallel().forEach(i -> delta.increment());
      assertThat(reading.read(B)).isEqualTo(7L);
      delta.reset();
      level.reset();
      assertThat(reading.read(A)).isEqualTo(10_000L);
      assertThat(reading.read(B)).isEqualTo(0L);
    }
    delta.increment();
    assertThat(delta.source.readLong()).isEqualTo(10_000);
  }

  @Test
  void listenersHearAChangeThroughNestedSumsOnItsThread() {
    DoubleCounter counter = library.event("a").doubleCounter();
    Group outer = library.event("c").sum(library.event("b").sum(counter));
    List<Object> heard = new ArrayList<>();
    outer.source.addListener(
        new EventSource.Listener() {
          @Override
          public void changed(double amount) {
            heard.addAll(List.of(amount, Thread.currentThread()));
          }
        });
    counter.add(0.5);
    counter.add(Double.NaN);
    assertThat(heard).containsExactly(0.5, Thread.currentThread());
  }

  @Test
  void anEventMayComeLateOrNever() {
    Reading reading = start(A, B);
    assertThat(reading.read(A).doubleValue()).isNaN();
    library.event("a").counter().add(2);
    assertThat(reading.read(A)).isEqualTo(2L);
    assertThat(stderrOf(reading::stop))
        .contains("exported '" + B + "'", "jvm:::cpu_time", A)
        .hasLineCount(1);
  }

  @Test
  void aCounterIsSharedAndAVariableReplaced() {
    Reading reading = start(A, B);
    Counter first = library.event("a").counter();
    library.event("a").counter().increment();
    first.increment();
    AtomicLong old = new AtomicLong();
    Event replaced = library.event("b").variable(old);
    old.set(3);
    AtomicLong next = new AtomicLong(100);
    Event current = library.event("b").variable(next);
    next.addAndGet(4);
    replaced.unregister();
    assertThat(registry.find(B)).isPresent();
    current.unregister();
    next.addAndGet(50);
    assertThat(registry.find(B)).isEmpty();
    assertThat(reading.read(A)).isEqualTo(2L);
    assertThat(reading.read(B)).isEqualTo(7L);
  }

  @Test
  void aThrowingCallbackHasNoValueAndWarnsOnce() {
    AtomicLong divisor = new AtomicLong();
    library.event("a").longCallback(() -> 12 / divisor.get());
    String err =
        stderrOf(
            () -> {
              Reading reading = start(A);
              assertThat(reading.read(A).doubleValue()).isNaN();
              divisor.set(4);
              assertThat(reading.read(A)).isEqualTo(0L);
              divisor.set(2);
              assertThat(reading.read(A)).isEqualTo(3L);
            });
    assertThat(err).contains(A, "ArithmeticException").hasLineCount(1);
  }

  @Test
  void onlyWritableEventsTakeValuesThatFit() {
    int[] ints = {1, 2};
    float[] floats = {0.5f};
    VarHandle ofInts = MethodHandles.arrayElementVarHandle(int[].class);
    library.event("a").instant().writable().variable(ofInts, ints, 1);
    library
        .event("b")
        .writable()
        .variable(MethodHandles.arrayElementVarHandle(float[].class), floats, 0);
    library.event("c").counter();
    Reading reading = start(A, B, C);
    reading.write(A, 9);
    reading.write(B, 2);
    floats[0] += 0.25f;
    assertThat(ints).containsExactly(1, 9);
    assertThat(reading.read(A)).isEqualTo(9L);
    assertThat(reading.read(B)).isEqualTo(0.25);
    assertThatIllegalArgumentException().isThrownBy(() -> reading.write(A, 1.5));
    assertThatIllegalArgumentException().isThrownBy(() -> reading.write(A, 1L << 40));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> reading.write(C, 1))
        .withMessageContaining("read-only");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> library.event("d").variable(ofInts, ints, 2))
        .withMessageContaining("coordinates");
    assertThatIllegalStateException().isThrownBy(() -> library.event("d").writable().recorder());
  }

  @Property(tries = 50, seed = "9")
  void quantilesAreElementsOfTheSortedSeries(@ForAll @Size(min = 1, max = 40) List<Short> values) {
    EventsTest fresh = new EventsTest();
    ValueRecorder recorder = fresh.library.event("a").recorder();
    List<String> names = Stream.of("MIN", "Q1", "MED", "Q3", "MAX").map(s -> A + ":" + s).toList();
    Reading reading = fresh.start(names.toArray(String[]::new));
    values.forEach(value -> recorder.record(value.doubleValue()));
    double[] sorted = values.stream().mapToDouble(Short::doubleValue).sorted().toArray();
    for (int i = 0; i < 5; i++) {
      int index = Math.min(sorted.length - 1, sorted.length * i / 4);
      assertThat(reading.read(names.get(i))).isEqualTo(sorted[index]);
    }
  }

  @Test
  void aLongSeriesIsSampledButKeepsItsCountSumAndExtremes() {
    ValueRecorder recorder = library.event("a").recorder();
    recorder.record(-1);
    Reading reading = start(A, A + ":CNT", A + ":MIN", A + ":MED", A + ":MAX");
    IntStream.rangeClosed(1, 100_000).forEach(recorder::record);
    assertThat(reading.values(A)).hasSize(RecordedValues.CAPACITY);
    assertThat(reading.read(A)).isEqualTo(5_000_050_000.0);
    assertThat(reading.read(A + ":CNT")).isEqualTo(100_000L);
    assertThat(reading.read(A + ":MIN")).isEqualTo(1.0);
    assertThat(reading.read(A + ":MAX")).isEqualTo(100_000.0);
    assertThat(reading.read(A + ":MED").doubleValue()).isBetween(48_000.0, 52_000.0);
    recorder.reset();
    assertThat(reading.values(A)).isEmpty();
    assertThat(reading.read(A + ":MED").doubleValue()).isNaN();
    recorder.unregister();
    assertThat(registry.all()).noneMatch(source -> source.definition().name().startsWith(A));
  }

  @Test
  void aCountingSetDropsAnElementAtZeroAndSaysWhenItIsFull() {
    CountingSet<Integer> set = library.event("a").countingSet();
    Reading reading = start(A);
    List.of(1, 2, 1, 1).forEach(set::add);
    List.of(2, 2, 1).forEach(set::remove);
    assertThat(reading.counts(A)).containsExactly(entry(1, 2L));
    assertThat(reading.read(A)).isEqualTo(2L);
    assertThat(stderrOf(() -> IntStream.range(0, Multiset.CAPACITY + 5).forEach(set::add)))
        .contains("is full")
        .hasLineCount(1);
    assertThat(reading.counts(A)).hasSize(Multiset.CAPACITY);
  }

  @Test
  void groupsNestButNeverContainThemselves() {
    Event three = library.event("x").instant().longCallback(() -> 3);
    Event five = library.event("y").instant().longCallback(() -> 5);
    Group least = library.event("a").min(five, three);
    Group greatest = library.event("b").max(least, five);
    Group sum = library.event("c").sum(least, greatest);
    Reading reading = start(A, B, C);
    assertThat(Stream.of(A, B, C).map(reading::read)).containsExactly(3L, 5L, 8L);
    for (Event member : List.of(least, sum)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> least.add(member))
          .withMessageContaining("contain itself");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sum.add(library.event("z").doubleCallback(() -> 1)))
        .withMessageContaining("began with longs");
  }

  @Test
  void theHistoryOfALateMemberIsNoChange() {
    Group sum = library.event("a").sum();
    Reading reading = start(A);
    AtomicLong variable = new AtomicLong(100);
    Counter counter = library.event("c").counter();
    sum.add(library.event("b").variable(variable));
    sum.add(counter);
    sum.add(counter);
    variable.addAndGet(2);
    counter.increment();
    assertThat(reading.read(A)).isEqualTo(3.0);
  }

  @Test
  void namesHoldNoSeparators() {
    for (String name : List.of("", "a b", "a,b", "a:CNT", "a@1")) {
      assertThatIllegalArgumentException().isThrownBy(() -> library.event(name));
    }
  }

  @Test
  void theJvmCountsForTheThreadThatStarted() {
    String bytes = "jvm:::allocated_bytes";
    Reading reading = start("jvm:::cpu_time", bytes, "jvm:::gc_count", "jvm:::gc_time");
    long began = System.nanoTime();
    byte[] block = new byte[8 << 20];
    System.gc();
    assertThat(CompletableFuture.supplyAsync(() -> reading.read(bytes)).join().longValue())
        .isGreaterThanOrEqualTo(block.length);
    assertThat(reading.read("jvm:::gc_count").longValue()).isPositive();
    assertThat(reading.read("jvm:::gc_time").doubleValue()).isNotNegative();
    assertThat(reading.read("jvm:::cpu_time").doubleValue())
        .isPositive()
        .isLessThan((double) (System.nanoTime() - began) / 1e9 + 60);
  }
}
