package io.codaprof.internal.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.List;
import org.junit.jupiter.api.Test;

class TakeoverTest {
  private static final Threads.Call TASK = Threads.call("task", 1);

  private final Threads threads = new Threads();

  @Test
  void startsWithThread256() {
    Accumulator none = threads.fold(Aggregation.NONE);
    for (int i = 0; i < 300; i++) {
      none.add(threads.worker(i, i, i + 1, TASK));
    }
    assertThat(none.locations()).hasSize(256);
    ProfileLocation shared = none.locations().get(255);
    assertThat(shared.name()).isEqualTo("worker-255 and 44 more");
    assertThat(shared.threads()).isEqualTo(45);
    assertThat(shared.attributes()).containsEntry("Coda::member.1", "worker-256");
  }

  @Test
  void takesTheLatestEndThatFitsInTheSameRegion() {
    Accumulator none =
        threads.fold(
            Aggregation.NONE,
            threads.worker(1, 0, 10, TASK),
            threads.worker(2, 0, 20, TASK),
            threads.worker(3, 0, 25, Threads.call("poll", 1)),
            threads.worker(4, 0, 26, TASK),
            threads.worker(300, 25, 50, TASK),
            threads.worker(301, 9, 50, TASK));
    assertThat(Threads.names(none))
        .containsExactly("worker-1", "worker-2 and 1 more", "worker-3", "worker-4", "worker-301");
  }

  @Test
  void theInitialThreadNeverShares() {
    Accumulator none =
        threads.fold(Aggregation.NONE, threads.initial(300, TASK), threads.worker(301, 5, 6, TASK));
    assertThat(Threads.names(none)).containsExactly("main", "worker-301");
    assertThat(none.locations())
        .map(ProfileLocation::kind)
        .containsExactly(ProfileLocation.Kind.INITIAL, ProfileLocation.Kind.THREAD);
  }

  @Test
  void aMillionOverlappingThreadsStayBounded() {
    Accumulator none = threads.fold(Aggregation.NONE);
    ThreadProfile task = threads.worker(0, TASK);
    for (int i = 0; i < 1_000_000; i++) {
      none.add(
          new ThreadProfile("", false, i, task.firstRegion(), i, 2_000_000L + i, task.values()));
    }
    List<ProfileLocation> locations = none.locations();
    assertThat(locations).hasSize(4096);
    assertThat(locations.stream().mapToLong(ProfileLocation::threads).sum()).isEqualTo(1_000_000);
    assertThat(
            locations.stream()
                .mapToLong(
                    each ->
                        each.values().column(Threads.VISITS).getLong(threads.cellOf(each, "task")))
                .sum())
        .isEqualTo(1_000_000);
  }
}
