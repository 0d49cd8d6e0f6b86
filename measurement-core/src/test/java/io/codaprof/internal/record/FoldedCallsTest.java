package io.codaprof.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class FoldedCallsTest {
  private static final List<RegionDef> REGIONS =
      List.of(
          RegionDef.of("user", "work", "function"),
          RegionDef.of("compiler", "sleep", RegionDef.ROLE_WAIT),
          RegionDef.of("mpi", "MPI_Recv", "point2point"),
          RegionDef.of("io", "read", RegionDef.ROLE_IO));

  @Test
  void theVisitsOfARegionAreALowerBoundOnceOneIsFolded() {
    Recording recording = new Recording("max_callpath_depth=3");
    int receive = recording.measurement.regions().define(REGIONS.get(2));
    recording.enter("solve");
    recording.enter("inner").close();
    for (int depth = 0; depth < 3; depth++) {
      recording.enter("recursion");
    }
    recording.enter("inner");
    recording.recorder().enter(receive);

    assertThat(recording.withLowerBounds()).containsExactlyInAnyOrder("recursion", "inner");
  }

  /** A step enters one of the regions, or leaves the innermost. */
  @Property(tries = 200, seed = "15")
  void timePassesInTheClassOfTheInnermostCallAtAnyDepth(
      @ForAll List<@IntRange(max = 6) Integer> steps, @ForAll boolean byScope) {
    Recording recording = new Recording("max_callpath_depth=2");
    RegionTable regions = recording.measurement.regions();
    Recorder recorder = recording.recorder();
    Deque<Integer> open = new ArrayDeque<>();
    Deque<Node> scopes = new ArrayDeque<>();
    long receives = 0;
    for (int step : steps) {
      if (step < REGIONS.size()) {
        open.push(regions.define(REGIONS.get(step)));
        scopes.push(recorder.enter(open.peek()));
        receives += step == 2 ? 1 : 0;
      } else if (!open.isEmpty()) {
        int region = open.pop();
        Node scope = scopes.pop();
        if (byScope) {
          scope.close();
        } else {
          recorder.exit(region);
        }
      }
      assertThat(regions.classOf(recorder.currentNode().region))
          .isEqualTo(open.isEmpty() ? TimeClass.COMPUTATION : regions.classOf(open.peek()));
      assertThat(recorder.openNodes().length)
          .isBetween(Math.min(open.size(), 3), Math.min(open.size() + 1, 4));
    }
    assertThat(
            recording.visits().entrySet().stream()
                .filter(path -> path.getKey().endsWith("MPI_Recv"))
                .mapToLong(Map.Entry::getValue)
                .sum())
        .isEqualTo(receives);
  }

  @Test
  void aWaitKeepsItsClassOnceEvenTheReserveIsUsedUp() {
    Recording recording = new Recording("total_memory=64k");
    for (int i = 0; i < 1000; i++) {
      RegionDef wait = RegionDef.of("user", "wait" + i, RegionDef.ROLE_WAIT);
      recording.recorder().enter(recording.measurement.regions().define(wait)).close();
    }
    assertThat(recording.visits())
        .containsEntry("OVERFLOW/wait120", 1L)
        .containsEntry("OVERFLOW/REGION_OVERFLOW (waiting)", 1000L - 65_536 / 512);
  }

  @Test
  void aRegionIsMarkedEvenIfAllItsVisitsAreFolded() {
    Recording recording = new Recording("max_callpath_depth=1");
    recording.enter("solve");
    recording.enter("inner").close();

    assertThat(recording.withLowerBounds()).containsExactly("inner");
  }

  @Test
  void theVisitsOfEntitiesAreALowerBoundOnceOneHasNoRoom() {
    Recording recording = new Recording("max_entities=1");
    for (String id : List.of("1", "2")) {
      int entity =
          recording
              .measurement
              .entities()
              .idOf(RegionDef.entity("cell", "", -1), List.of(new Parameter("id", id, true)));
      recording.recorder().enter(entity).close();
    }

    assertThat(recording.withLowerBounds()).containsExactly("cell");
  }
}
