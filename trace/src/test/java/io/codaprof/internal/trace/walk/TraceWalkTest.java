package io.codaprof.internal.trace.walk;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.trace.InScratchFolder;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TraceWalkTest extends InScratchFolder {
  private static final int ROUNDS = 24;
  private static final long ROUND = 1_000_000;

  @Property(tries = 60)
  void noEffectPrecedesItsCauseWhateverTheClocks(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 6) int ranks) throws IOException {
    Random clocks = new Random(seed);
    CheckedVisits seen =
        walk(
            ranks,
            own -> {
              own.skew(
                  clocks.nextLong() >> (20 + clocks.nextInt(30)),
                  clocks.nextGaussian() * 0.02,
                  clocks.nextBoolean());
              exchange(own, seed);
            });

    assertThat(seen.walk.unmatched()).isZero();
    assertThat(seen.receives).hasSize(ranks * ROUNDS).allMatch(each -> each.send() != null);
    assertThat(seen.collectives).hasSize(ROUNDS);
    for (CollectiveInstance each : seen.collectives) {
      for (int place = 0; place < ranks; place++) {
        for (int other = 0; other < ranks; other++) {
          if (needs(each, place, other)) {
            assertThat(each.endTime(place)).isGreaterThanOrEqualTo(each.entered(other));
          }
        }
      }
    }
  }

  @Property(tries = 20)
  void measuredClocksGiveTheTrueTimes(@ForAll long seed) throws IOException {
    Random clocks = new Random(seed);
    CheckedVisits seen =
        walk(
            3,
            own ->
                exchange(
                    own.skew(clocks.nextLong() >> 12, clocks.nextGaussian() * 0.001, true), seed));

    assertThat(seen.walk.shifted()).isZero();
    for (MessageReceive receive : seen.receives) {
      assertThat(receive.endTime() - receive.bytes() * ROUND - ROUND / 2).isBetween(-3L, 3L);
    }
  }

  @Example
  void aSendKnowsAtItsEndWhetherItsReceiveIsPosted() throws IOException {
    CheckedVisits seen =
        walk(
            2,
            own -> {
              if (own.rank() == 0) {
                own.ssend(1, 0, 8, 60).send(1, 0, 8, 65).pause(70, 80).idleUntil(90).flushed(5);
              } else {
                own.work("late", 50).receive(0, 0, 8, 70).receive(0, 0, 8, 71);
              }
            });

    assertThat(seen.others)
        .containsExactlyInAnyOrder(
            "send ends at 60, posted",
            "send ends at 65",
            "G1 Young Generation 70-80",
            "flush 90-95");
    assertThat(seen.receives.get(0).entered()).isEqualTo(50);
    assertThat(seen.walk.paths().region(seen.receives.get(0).send().path()).name())
        .isEqualTo("MPI_Ssend");
  }

  @Example
  void aKilledJobWithAMissingRankIsWalked() throws IOException {
    Trace trace =
        SyntheticThread.trace(
            directory,
            3,
            own -> {
              own.enter("main")
                  .barrier(10)
                  .send((own.rank() + 1) % 3, 0, 8, 11)
                  .receive((own.rank() + 2) % 3, 0, 8, 20);
              if (own.rank() == 1) {
                own.enter("hang").idleUntil(500).crash();
              } else {
                own.barrier(30).leave();
              }
            });
    Files.delete(Trace.fileOf(trace.folder(), 0));
    CheckedVisits seen = new CheckedVisits(Trace.open(directory));

    assertThat(seen.walk.warnings())
        .satisfiesExactly(
            first -> assertThat(first).contains("lacks rank 0."),
            second -> assertThat(second).contains("cut short on rank 1,"));
    assertThat(seen.walk.duration()).isEqualTo(500);
    assertThat(seen.walk.unmatched()).isEqualTo(2);
    assertThat(seen.collectives).hasSize(2);
  }

  @Example
  void receivesWithoutSendsDoNotStopTheWalkOrTakeLaterMessages() throws IOException {
    CheckedVisits seen =
        walk(
            2,
            own -> {
              int other = 1 - own.rank();
              own.irecvAny(other, 9, 0);
              own.receive(other, 0, 1, 10).send(other, 0, 1, 20).receive(other, 0, 1, 30);
            });

    assertThat(seen.receives).hasSize(4).filteredOn(each -> each.send() != null).hasSize(2);
  }

  @Example
  void aThreadMayOvertakeAnotherThatEnteredItsReceiveFirst() throws IOException {
    CheckedVisits seen =
        walk(
            2,
            own -> {
              if (own.rank() == 0) {
                own.idleUntil(10).send(1, 0, 1, 11).receive(1, 5, 3, 40).send(1, 0, 2, 50);
              } else {
                own.thread("fast").idleUntil(5).receive(0, 0, 1, 20).send(0, 5, 3, 30);
                own.receive(0, 0, 2, 60);
              }
            });

    assertThat(seen.receives).hasSize(3);
    assertThat(seen.walk.unmatched() + seen.walk.shifted()).isZero();
  }

  @Example
  void manyWildcardsAreResolvedAlsoByAnotherThread() throws IOException {
    int count = 30_000;
    CheckedVisits seen =
        walk(
            2,
            own -> {
              if (own.rank() == 0) {
                IntStream.range(0, count).forEach(tag -> own.send(1, tag, tag, 0));
              } else {
                long[] requests =
                    IntStream.range(0, count).mapToLong(tag -> own.irecvAny(0, tag, tag)).toArray();
                own.thread("waiter").idleUntil(1).await(2, requests).end();
              }
            });

    assertThat(seen.receives).hasSize(count).allMatch(each -> each.send().tag() == each.bytes());
  }

  @Example
  void thousandsOfRanksAndOfShortThreadsShareTheirDefinitions() throws IOException {
    int ranks = 2_000;
    CheckedVisits seen =
        walk(
            ranks,
            own -> {
              own.work("only" + own.rank() % 2, 1)
                  .on(7, own.rank() | 1, own.rank() & ~1)
                  .barrier(5)
                  .on(0)
                  .barrier(9);
              for (int i = 0; own.rank() == 0 && i < 5_000; i++) {
                long task = own.compute(10).handOver();
                own.thread("short").beginTask(task).compute(25).endTask(task).end();
              }
            });

    assertThat(seen.walk.threads()).hasSize(ranks + 5_000);
    assertThat(seen.walk.communicators()).hasSize(1 + ranks / 2);
    assertThat(seen.walk.communicators().get(1).placeOf(0)).isEqualTo(1);
    assertThat(seen.collectives).hasSize(1 + ranks / 2);
    assertThat(seen.walk.paths().size()).isEqualTo(6);
  }

  private CheckedVisits walk(int ranks, Consumer<SyntheticThread> program) throws IOException {
    return new CheckedVisits(SyntheticThread.trace(directory, ranks, program));
  }

  /** Rounds of a ring, a task and a collective. A message's size is the number of its round. */
  private static void exchange(SyntheticThread own, long seed) {
    Random shared = new Random(seed);
    Random mine = new Random(seed + own.rank());
    SyntheticThread worker = own.thread("worker");
    for (int round = 0; round < ROUNDS; round++) {
      long start = round * ROUND;
      int distance = shared.nextInt(own.ranks());
      int from = (own.rank() + own.ranks() - distance) % own.ranks();
      int tag = shared.nextInt(2);
      own.idleUntil(start).work("step", mine.nextInt(100_000));
      long sending = own.isend((own.rank() + distance) % own.ranks(), tag, round);
      long until = start + ROUND / 2;
      switch (mine.nextInt(4)) {
        case 0 -> own.await(until, own.irecv(from, tag, round));
        case 1 -> own.await(until, own.irecvAny(from, tag, round));
        case 2 -> own.probe(from, tag, until - 10).receive(from, tag, round, until);
        default -> own.receive(from, tag, round, until);
      }
      long task = own.await(until, sending).handOver();
      worker.idleUntil(until).beginTask(task).compute(1_000).endTask(task);
      own.work("more", mine.nextInt(100_000));
      own.collective(
          List.of(TraceEvent.Operation.values()).get(shared.nextInt(12)),
          shared.nextInt(own.ranks()),
          8,
          start + ROUND - 1);
    }
  }

  private static boolean needs(CollectiveInstance collective, int place, int other) {
    return switch (collective.operation()) {
      case BROADCAST, SCATTER, SCATTERV -> other == collective.root();
      case GATHER, GATHERV, REDUCE -> place == collective.root();
      case SCAN -> other < place;
      default -> true;
    };
  }
}
