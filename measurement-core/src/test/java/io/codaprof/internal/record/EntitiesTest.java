package io.codaprof.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EntitiesTest {
  private static Node enter(Recording recording, String name, int number) {
    List<Parameter> attributes = List.of(new Parameter("n", "" + number, true));
    int id = recording.measurement.entities().idOf(RegionDef.entity(name, "", -1), attributes);
    return recording.recorder().enter(id);
  }

  @Test
  void entitiesNestAndAreToldApartByContent() {
    Recording recording = new Recording("");
    for (int patch : new int[] {1, 2, 1}) {
      Node task = enter(recording, "task", 7);
      enter(recording, "patch", patch).close();
      task.close();
    }
    recording.enter("task").close();

    assertThat(recording.visits())
        .isEqualTo(
            Map.of(
                "task",
                1L,
                "task[n=7]",
                3L,
                "task[n=7]/patch[n=1]",
                2L,
                "task[n=7]/patch[n=2]",
                1L));
  }

  @Test
  void thoseBeyondTheLimitShareOneNodeAndTheOthersGoOn() {
    Recording recording = new Recording("max_entities=2");
    for (int cell : new int[] {0, 1, 2, 3, 0, 2}) {
      enter(recording, "cell", cell).close();
    }

    assertThat(recording.visits())
        .isEqualTo(Map.of("cell[n=0]", 2L, "cell[n=1]", 1L, "ENTITY_OVERFLOW", 3L));
  }
}
