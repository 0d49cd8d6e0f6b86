package io.codaprof.internal.position;

import static io.codaprof.internal.snapshot.MpiOperation.ANY;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.report.render.PositionText;
import io.codaprof.internal.snapshot.MpiOperation;
import io.codaprof.internal.snapshot.RankPosition;
import io.codaprof.internal.snapshot.ThreadPosition;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JobPositionTest {
  private static final int WORLD = 3;

  @Test
  void aCycleIsADeadlockWithoutTheRanksThatWaitBehindIt() {
    assertThat(deadlocks(in(0, receive(1)), in(1, receive(2)), in(2, receive(1))))
        .containsExactly(List.of(1, 2));
    assertThat(deadlocks(in(0, send(1, 7)), in(1, send(0, 7)))).containsExactly(List.of(0, 1));
    assertThat(deadlocks(in(0, receive(0)))).containsExactly(List.of(0));
  }

  @Test
  void aChainThatEndsInWorkOrInAMissingRankIsNone() {
    assertThat(deadlocks(in(0, receive(1)), in(1, receive(2)), in(2))).isEmpty();
    assertThat(new JobPosition(List.of(in(0, receive(1)).state()), 2).deadlocks()).isEmpty();
  }

  @Test
  void aMessageWhoseHalvesMatchIsOnItsWay() {
    assertThat(deadlocks(in(0, send(1, 7)), in(1, receive(0)))).isEmpty();
    assertThat(deadlocks(in(0, send(1, 8)), in(1, receive(0)))).hasSize(1);
    Rank sender = in(0, receive(1));
    sender.requests = List.of(send(1, 7));
    assertThat(deadlocks(sender, in(1, receive(0)))).isEmpty();
    sender.requests = List.of();
    sender.allRequests = false;
    assertThat(deadlocks(sender, in(1, receive(0)))).isEmpty();
  }

  @Test
  void aWaitForAnyOfSeveralNeedsAllOfThemStuck() {
    assertThat(deadlocks(in(0, receive(ANY)), in(1, receive(0)), in(2))).isEmpty();
    assertThat(deadlocks(in(0, receive(ANY)), in(1, receive(0)), in(2, receive(0)))).hasSize(1);
    assertThat(deadlocks(in(0, receive(1), receive(2)), in(1, receive(0)), in(2))).isEmpty();
    MpiOperation inPair = new MpiOperation(MpiOperation.Kind.RECEIVE, ANY, 7, 5, false, "0-1", 0);
    assertThat(deadlocks(in(0, inPair), in(1, receive(0)), in(2))).hasSize(1);
  }

  @Test
  void aCollectiveWaitsOnlyForMembersThatHaveNotBegunIt() {
    MpiOperation barrier = collective(MpiOperation.Kind.SYNCHRONIZING);
    assertThat(deadlocks(in(0, barrier), in(1, barrier))).isEmpty();
    assertThat(deadlocks(in(0, barrier), in(1, receive(0)), in(2))).containsExactly(List.of(0, 1));
    Rank past = in(1, receive(0));
    past.collectives = 1;
    assertThat(deadlocks(in(0, barrier), past)).isEmpty();
    assertThat(deadlocks(in(0, collective(MpiOperation.Kind.COLLECTIVE)), in(1, receive(0)), in(2)))
        .isEmpty();
    assertThat(deadlocks(in(0, MpiOperation.FINALIZATION), in(1, barrier))).hasSize(1);
  }

  @Test
  void waitsMustShareAStretchOfTime() {
    Rank later = in(1, receive(0));
    later.takenAt += 9_500;
    assertThat(deadlocks(in(0, receive(1)), later)).isEmpty();
    later.takenAt -= 1_000;
    assertThat(deadlocks(in(0, receive(1)), later)).hasSize(1);
    later.node = "other";
    assertThat(deadlocks(in(0, receive(1)), later)).isEmpty();
  }

  @Test
  void anActiveThreadLeavesTheCycleOpen() {
    Rank threaded = in(1, receive(0));
    threaded.busy = "worker";
    JobPosition job = job(in(0, receive(1)), threaded);
    assertThat(job.openCycles()).containsExactly(List.of(0, 1));
    assertThat(String.join(" ", PositionText.lines(job, text -> text)))
        .contains("'worker'")
        .doesNotContainIgnoringCase("deadlock");
  }

  @Test
  void aLargeJobFitsAScreen() {
    int size = 20_000;
    JobPosition job =
        job(
            IntStream.range(0, size)
                .mapToObj(
                    rank ->
                        rank % 2 == 0
                            ? in(rank, receive((rank + 2) % size))
                            : in(rank, collective(MpiOperation.Kind.SYNCHRONIZING)))
                .toArray(Rank[]::new));
    assertThat(job.deadlocks())
        .singleElement()
        .satisfies(cycle -> assertThat(cycle).hasSize(size / 2));
    assertThat(PositionText.lines(job, text -> text)).hasSizeLessThan(25);
  }

  @Test
  void theStoredAttributeKeepsItsSpelling() {
    assertThat(RankState.attribute(in(0, receive(1)).state().position()))
        .isEqualTo(
            """
        {"ending":"RUNNING","detail":"","threads":[{"name":"main","count":1,"path":["MPI_RECEIVE"],\
        "millis":10000,"blocked":true,"awaited":[{"kind":"RECEIVE","peer":1,"tag":7,"context":3,\
        "world":true,"members":"","number":0}]}],"omittedThreads":0,"busyThread":"","requests":[],\
        "allRequests":true,"collectives":{"3":0},"allCollectives":true}""");
  }

  private static MpiOperation receive(int peer) {
    return new MpiOperation(MpiOperation.Kind.RECEIVE, peer, 7, WORLD, true, "", 0);
  }

  private static MpiOperation send(int peer, int tag) {
    return new MpiOperation(MpiOperation.Kind.SEND, peer, tag, WORLD, true, "", 0);
  }

  private static MpiOperation collective(MpiOperation.Kind kind) {
    return new MpiOperation(kind, ANY, ANY, WORLD, true, "", 1);
  }

  private static Rank in(int rank, MpiOperation... awaited) {
    return new Rank(rank, List.of(awaited));
  }

  private static List<List<Integer>> deadlocks(Rank... ranks) {
    return job(ranks).deadlocks();
  }

  private static JobPosition job(Rank... ranks) {
    return new JobPosition(Stream.of(ranks).map(Rank::state).toList(), ranks.length);
  }

  /** A rank that has waited for ten seconds, or works if it awaits nothing. */
  private static final class Rank {
    final int number;
    final List<MpiOperation> awaited;
    List<MpiOperation> requests = List.of();
    boolean allRequests = true;
    long collectives;
    long takenAt = 100_000;
    String node = "node";
    String busy = "";

    Rank(int number, List<MpiOperation> awaited) {
      this.number = number;
      this.awaited = awaited;
    }

    RankState state() {
      String region = awaited.isEmpty() ? "work" : "MPI_" + awaited.get(0).kind();
      ThreadPosition main =
          new ThreadPosition("main", 1, List.of(region), 10_000, !awaited.isEmpty(), awaited);
      return new RankState(
          number,
          takenAt,
          node,
          new RankPosition(
              RankPosition.Ending.RUNNING,
              "",
              List.of(main),
              0,
              busy,
              requests,
              allRequests,
              Map.of(WORLD, collectives),
              true));
    }
  }
}
