package io.codaprof.internal.finalization;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.systemtree.Level;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentOrderTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void locationsAscendInTheDocumentAndKeepTheirValues(boolean compress, @TempDir Path directory)
      throws Exception {
    List<RankProfile> processes = new ArrayList<>();
    for (int rank = 0; rank < 13; rank++) {
      List<Level> place = new ArrayList<>(List.of(new Level("machine", "m")));
      if (rank % 4 != 3) {
        place.add(new Level("node", "r" + rank % 11 + "n1"));
      }
      processes.add(new RankProfile(rank, place, Profiles.random(rank)));
    }
    Path file = directory.resolve("profile.cubex");
    ProfileTarget target = new ProfileTarget(file, Aggregation.NONE, compress, Map.of());
    assertThat(Finalization.write(processes, target).failure()).isEmpty();

    NaiveMerge.assertMatches(file, processes);
    String text = Files.readString(file, StandardCharsets.ISO_8859_1);
    int locations = processes.stream().mapToInt(each -> each.profile().locations().size()).sum();
    assertThat(
            Pattern.compile("<location Id=\"(\\d+)\"")
                .matcher(text)
                .results()
                .map(id -> Integer.valueOf(id.group(1))))
        .containsExactlyElementsOf(IntStream.range(0, locations).boxed().toList());
    assertThat(text)
        .containsOnlyOnce("<name>m</name><class>processes</class>")
        .doesNotContainPattern("</locationgroup>\\s*<systemtreenode");
  }
}
