package io.codaprof.internal.unification;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LocalValuesTest {
  private static final int PATHS = 300;

  /**
   * The shares reach each way to find the rows: all cells, the listed ones, and the missing rows.
   */
  @Test
  void aRowIsFilledIfAnyLocationHasAValueInIt() {
    CallPaths paths = new CallPaths();
    for (int i = 1; i < PATHS; i++) {
      // In the order of their names, so that ids and rows agree.
      paths.child(CallPaths.ROOT, RegionDef.of("user", "r" + (1000 + i), "function"));
    }
    Random random = new Random(1);
    for (double share : new double[] {0, 0.01, 0.5, 0.9, 0.99, 1}) {
      TreeSet<Integer> expected = new TreeSet<>();
      List<ProfileLocation> locations = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        int[] visited =
            IntStream.range(0, PATHS).filter(p -> p == 0 || random.nextInt(99) > 0).toArray();
        int[] filled =
            IntStream.range(0, visited.length)
                .filter(cell -> visited[cell] != 7 && random.nextDouble() < share)
                .toArray();
        long[] words = new long[visited.length];
        for (int cell : filled) {
          words[cell] = 1;
          expected.add(visited[cell]);
        }
        Column visits = new Column(MetricDef.VISITS.kind(), words, i % 2 == 0 ? filled : null);
        LocationValues values = new LocationValues(visited, List.of(visits));
        locations.add(new ProfileLocation("t", ProfileLocation.Kind.THREAD, 1, Map.of(), values));
      }
      ProcessProfile profile =
          new ProcessProfile(List.of(MetricDef.VISITS), paths, locations, Map.of());

      assertThat(new LocalValues(profile).describe(true).storedRows(0))
          .as("share " + share)
          .containsExactly(expected.stream().mapToInt(row -> row).toArray());
    }
  }
}
