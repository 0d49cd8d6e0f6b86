package io.codaprof.internal.meter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.events.Change;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.events.EventSource.Scope;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.record.Recording;
import io.codaprof.internal.settings.MetricRequest;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.tasks.CarriedTask;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventMetricsTest {
  private static final String NAME = "sde:::T::e";
  private static final String CPU = "jvm:::cpu_time";

  private final Recording recording = new Recording("metrics=" + NAME);

  private static void inThread(Runnable work) throws InterruptedException {
    Thread thread = new Thread(work);
    thread.start();
    thread.join();
  }

  private static void burn(long nanos) {
    long end = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() + nanos;
    while (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() < end) {
      Thread.onSpinWait();
    }
  }

  @Test
  void withoutTheSettingRecordersArePlain() {
    assertThat(new Recording("").recorder().meter()).isExactlyInstanceOf(TimeMeter.class);
  }

  @Test
  void announcedChangesGoToThePathThatMakesThemOnce() throws InterruptedException {
    TestEvent event = TestEvent.in(recording, NAME, Scope.ANNOUNCED);
    event.add(1);
    recording.enter("a");
    event.add(2);
    recording.enter("b");
    event.add(-4);
    event.add(Double.NaN);
    recording.exit("b");
    event.add(8);
    inThread(() -> event.add(16));

    assertThat(recording.values(NAME))
        .isEqualTo(Map.of("", 1.0, "a", 10.0, "a/b", -4.0, "THREADS", 16.0));
    assertThat(recording.measurement.freeze().metrics())
        .endsWith(new MetricDef(NAME, NAME, "things", "About " + NAME, MetricDef.Kind.DOUBLE_SUM))
        .hasSize(MetricDef.RECORDED.size() + 1);
  }

  /** A step enters one of three regions, exits, or changes the event by its number. */
  @Property(tries = 100, seed = "9")
  void eachChangeIsOnItsPathEvenBelowTheDepthLimit(
      @ForAll List<@IntRange(max = 7) Integer> steps, @ForAll boolean announced) {
    Recording shallow = new Recording("max_callpath_depth=3,metrics=" + NAME);
    TestEvent event = TestEvent.in(shallow, NAME, announced ? Scope.ANNOUNCED : Scope.PROCESS);
    List<String> open = new ArrayList<>();
    Map<String, Double> expected = new TreeMap<>();
    for (int step : steps) {
      if (step < 3) {
        open.add("r" + step);
        shallow.enter("r" + step);
      } else if (step < 5 && !open.isEmpty()) {
        shallow.exit(open.remove(open.size() - 1));
      } else {
        event.add(step);
        String path = String.join("/", open.subList(0, Math.min(3, open.size())));
        expected.merge(open.size() > 3 ? path + "/COLLAPSE" : path, (double) step, Double::sum);
      }
    }
    assertThat(shallow.values(NAME)).isEqualTo(expected);
  }

  @Test
  void threadsThatAreFoldedBeforeAndAfterRegistrationLoseNothing() throws InterruptedException {
    for (int i = 0; i < 200; i++) {
      inThread(() -> recording.enter("early").close());
    }
    TestEvent event = TestEvent.in(recording, NAME, Scope.ANNOUNCED);
    for (int i = 0; i < 200; i++) {
      inThread(() -> event.add(1));
    }
    assertThat(recording.values(NAME)).containsOnly(entry("THREADS", 200.0));
  }

  @Test
  void aSumThatWouldOverflowKeepsItsLastFiniteValue() {
    TestEvent event = TestEvent.in(recording, NAME, Scope.ANNOUNCED);
    event.add(1e308);
    event.add(1e308);
    assertThat(recording.values(NAME)).containsOnly(entry("", 1e308));
  }

  @Test
  void aProcessWideEventCountsOnceAndBridgesGaps() throws InterruptedException {
    TestEvent event = new TestEvent(NAME, Scope.PROCESS, false);
    event.add(1000);
    recording.measurement.events().register(event);
    recording.enter("a");
    for (int i = 0; i < 3; i++) {
      inThread(
          () -> {
            recording.enter("work");
            event.add(5);
            recording.exit("work");
          });
    }
    recording.enter("b");
    event.reader = () -> Double.NaN;
    recording.exit("b");
    recording.exit("a");
    event.reader = () -> event.value;
    event.add(-2);

    assertThat(recording.values(NAME)).isEqualTo(Map.of("a", 15.0, "", -2.0));
    assertThat(recording.values(NAME)).as("again").isEqualTo(Map.of("a", 15.0, "", -2.0));
  }

  @Test
  void aCallbackThatIsStuckCostsASnapshotOnlyItsLatestChange() throws Exception {
    TestEvent event = TestEvent.in(recording, NAME, Scope.PROCESS);
    event.reader =
        () -> {
          synchronized (event) {
            return event.value;
          }
        };
    recording.enter("a");
    event.add(1);
    recording.enter("b");
    event.add(2);
    FutureTask<Map<String, Double>> snapshot = new FutureTask<>(() -> recording.values(NAME));
    synchronized (event) {
      new Thread(snapshot).start();
      assertThat(snapshot.get(1, TimeUnit.MINUTES)).containsOnly(entry("a", 1.0));
    }
    // Once the lock is free, a later snapshot from another thread has the rest.
    Map<String, Double> later = Map.of();
    for (int tries = 0; tries < 60 && !later.containsKey("a/b"); tries++) {
      later = CompletableFuture.supplyAsync(() -> recording.values(NAME)).get();
    }
    assertThat(later).isEqualTo(Map.of("a", 1.0, "a/b", 2.0));
  }

  @Test
  void aCallbackThatWantsTheProgramsLockCostsReadingsAndNotTheJob() {
    Semaphore lock = new Semaphore(1);
    TestEvent event = TestEvent.in(recording, NAME, Scope.PROCESS);
    event.reader =
        () -> {
          lock.acquireUninterruptibly();
          lock.release();
          return event.value;
        };
    lock.acquireUninterruptibly();
    Thread.currentThread().interrupt();
    for (int i = 0; i < 10_000; i++) {
      recording.enter("a").close();
      event.add(1);
    }
    assertThat(Thread.interrupted()).isTrue();
    lock.release();
    assertThat(recording.values(NAME)).containsOnly(entry("", 10_000.0));
    assertThat(recording.measurement.freeze().metrics())
        .last()
        .extracting(MetricDef::description)
        .asString()
        .contains("readings were left out");
  }

  @Test
  void aReplacedEventKeepsWhatItCounted() {
    TestEvent.in(recording, NAME, Scope.PROCESS).add(3);
    TestEvent.in(recording, NAME, Scope.PROCESS).add(4);
    assertThat(recording.values(NAME)).containsOnly(entry("", 7.0));
  }

  @Test
  void anEventOfTheJvmCountsOnOneOfItsRanks() {
    String name = "test:::once";
    TestEvent event = new TestEvent(name, Scope.JVM, false);
    Recording first = new Recording("metrics=" + name);
    Recording second = new Recording("metrics=" + name);
    first.measurement.events().register(event);
    second.measurement.events().register(event);
    event.add(7);

    assertThat(first.values(name)).containsOnly(entry("", 7.0));
    assertThat(second.values(name)).isEmpty();
  }

  @Test
  void anInstantEventHasAMinimumAndAMaximumButNoSum() {
    TestEvent event = new TestEvent(NAME, Scope.ANNOUNCED, true);
    event.add(3);
    recording.measurement.events().register(event);
    recording.enter("a");
    event.add(6);
    event.add(-4);
    recording.exit("a");
    recording.enter("b").close();

    assertThat(recording.values(NAME + ":min")).isEqualTo(Map.of("a", 3.0, "b", 5.0));
    assertThat(recording.values(NAME + ":max")).isEqualTo(Map.of("a", 9.0, "b", 5.0));
    assertThat(recording.measurement.freeze().metrics()).noneMatch(m -> m.name().equals(NAME));
  }

  @Test
  void aCallbackThatEntersRegionsIsNotRecorded() {
    TestEvent event = TestEvent.in(recording, NAME, Scope.PROCESS);
    event.reader =
        () -> {
          recording.enter("callback").close();
          recording.enter("callback");
          recording.exit("callback");
          return event.value;
        };
    recording.enter("a");
    event.add(1);
    recording.exit("a");

    assertThat(recording.visits()).containsOnly(entry("a", 1L));
    assertThat(recording.values(NAME)).containsOnly(entry("a", 1.0));
  }

  @Test
  void aThresholdChargesSamplesWhereTheEventGrew() {
    Recording sampled = new Recording("metrics=" + NAME + "@2.5");
    TestEvent event = TestEvent.in(sampled, NAME, Scope.PROCESS);
    sampled.enter("a");
    event.add(9);
    sampled.exit("a");
    sampled.enter("b");
    event.add(1);
    sampled.exit("b");

    String sample = "/SAMPLE " + NAME + "@2.5";
    assertThat(sampled.visits())
        .isEqualTo(Map.of("a", 1L, "b", 1L, "a" + sample, 3L, "b" + sample, 1L));
    assertThat(sampled.values(NAME)).isEqualTo(Map.of("a", 9.0, "b", 1.0));
  }

  @Test
  void aCarriedTaskIsChargedToItsOriginAndBorrowedPathsGetNothing() throws InterruptedException {
    Recording timed = new Recording("metrics=" + CPU + "," + NAME);
    TestEvent event = TestEvent.in(timed, NAME, Scope.ANNOUNCED);
    timed.enter("a");
    Runnable task =
        CarriedTask.ofRunnable(
            () -> {
              event.add(1);
              burn(20_000_000);
            },
            timed.measurement.recorders());
    timed.exit("a");
    double ownCpu = timed.values(CPU).getOrDefault("a", 0.0);
    inThread(
        () -> {
          timed.enter("loop");
          event.add(2);
          task.run();
          event.add(4);
          burn(10_000_000);
          timed.exit("loop");
        });

    assertThat(timed.values(NAME)).isEqualTo(Map.of("a/ASYNC", 1.0, "THREADS/loop", 6.0));
    Map<String, Double> cpu = timed.values(CPU);
    assertThat(cpu.get("a/ASYNC")).isGreaterThan(0.0199);
    assertThat(cpu.get("THREADS/loop")).isGreaterThan(0.0099);
    assertThat(cpu.getOrDefault("a", 0.0)).isEqualTo(ownCpu);
    assertThat(cpu.values()).allMatch(seconds -> seconds > 0);
  }

  @Test
  void aFreezeHasTheCpuTimeOfRegionsThatAreOpenOnOtherThreads() throws InterruptedException {
    Recording timed = new Recording("metrics=" + CPU);
    Semaphore burnt = new Semaphore(0);
    Semaphore frozen = new Semaphore(0);
    AtomicLong whole = new AtomicLong();
    Thread worker =
        new Thread(
            () -> {
              timed.enter("long");
              burn(30_000_000);
              burnt.release();
              frozen.acquireUninterruptibly();
              timed.exit("long");
              whole.set(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
            });
    worker.start();
    burnt.acquire();
    Map<String, Double> during = timed.values(CPU);
    frozen.release();
    worker.join();

    assertThat(during.get("THREADS/long")).isGreaterThan(0.0299);
    assertThat(timed.values(CPU).get("THREADS/long")).isBetween(0.0299, whole.get() / 1e9);
  }

  @Test
  void aLongThatWrapsRoundGivesItsTrueChange() {
    AtomicLong counter = new AtomicLong(Long.MAX_VALUE - 1);
    EventSource source =
        new EventSource() {
          @Override
          public Definition definition() {
            return new Definition(NAME, "", "occ", true, false, false, Scope.PROCESS);
          }

          @Override
          public double read() {
            return counter.doubleValue();
          }

          @Override
          public long readLong() {
            return counter.get();
          }
        };
    Change change = new Change(source, ThreadRef.currentId());
    assertThat(change.take()).isZero();
    counter.addAndGet(5);
    assertThat(change.take()).isEqualTo(5);
  }

  @Test
  void anEventThatNobodyRegistersHasNoColumnAndAWarning() {
    TestEvent.in(recording, "sde:::T::other", Scope.PROCESS);
    var metrics = recording.measurement.freeze().metrics();

    assertThat(metrics).isEqualTo(MetricDef.RECORDED);
    assertThat(recording.measurement.eventMetrics().warningsOfMissing(metrics))
        .singleElement()
        .asString()
        .contains("'" + NAME + "'", "sde:::T::other", CPU);
  }

  @Test
  void theSettingIgnoresSpacesAndRepetitions() {
    Recording lax = new Recording("metrics= a:::b , c:::d @ 1e3,a:::b@2,c:::d,");
    assertThat(lax.measurement.settings().get(Setting.METRICS))
        .containsExactly(new MetricRequest("a:::b", 2), new MetricRequest("c:::d", 1000));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"time", "a:::b@0", "a:::b@x", "a:::b@1e999", "a:::b c:::d", "a:::b@1,a:::b@2"})
  void theSettingRefusesWhatIsNoListOfEvents(String text) {
    assertThatThrownBy(() -> new Recording("metrics=" + text))
        .hasMessageContaining("is not valid. Use events such as");
  }

  @Test
  void theRatesThatACounterIsGivenAreNotSummed() throws InterruptedException {
    TestEvent event = new TestEvent(NAME, Scope.ANNOUNCED, false, "B/s");
    recording.measurement.events().register(event);
    recording.enter("a");
    event.add(100);
    event.add(300);
    recording.exit("a");
    inThread(() -> event.add(50));

    assertThat(recording.measurement.freeze().metrics()).noneMatch(m -> m.name().equals(NAME));
    assertThat(recording.values(NAME + ":min")).isEqualTo(Map.of("a", 100.0, "THREADS", 50.0));
    assertThat(recording.values(NAME + ":max")).isEqualTo(Map.of("a", 300.0, "THREADS", 50.0));
  }

  @Test
  void aVariableThatHoldsARateGivesItsValuesAndNotItsChanges() {
    TestEvent event = new TestEvent(NAME, Scope.THREAD, false, "MHz");
    event.add(2000);
    recording.measurement.events().register(event);
    recording.enter("a");
    event.add(400);
    recording.exit("a");

    assertThat(recording.measurement.freeze().metrics()).noneMatch(m -> m.name().equals(NAME));
    assertThat(recording.values(NAME + ":min")).containsEntry("a", 2000.0);
    assertThat(recording.values(NAME + ":max")).containsEntry("a", 2400.0);
  }
}
