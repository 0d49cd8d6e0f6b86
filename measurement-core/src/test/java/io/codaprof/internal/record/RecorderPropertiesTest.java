package io.codaprof.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.RegionDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class RecorderPropertiesTest {
  /** A positive event enters that region, a negative one exits it, whether it is open or not. */
  @Property(seed = "1", tries = 150)
  void anyEventsGiveTheVisitsOfAPlainStack(
      @ForAll @Size(max = 300) List<@IntRange(min = -4, max = 4) Integer> events,
      @ForAll @IntRange(min = 1, max = 12) int limit) {
    Recording recording = new Recording("max_callpath_depth=" + limit);
    for (int region = 0; region <= 4; region++) {
      recording.measurement.warnings().isFirst(recording.region("r" + region));
    }
    recording.measurement.warnings().isFirst(RegionDef.COLLAPSE.name());
    List<String> stack = new ArrayList<>();
    Map<String, Long> expected = new TreeMap<>();
    for (int event : events) {
      String name = "r" + Math.abs(event);
      if (event >= 0) {
        recording.enter(name);
        stack.add(name);
        if (stack.size() <= limit) {
          expected.merge(String.join("/", stack), 1L, Long::sum);
        } else if (stack.size() == limit + 1) {
          expected.merge(String.join("/", stack.subList(0, limit)) + "/COLLAPSE", 1L, Long::sum);
        }
      } else {
        recording.exit(name);
        if (stack.contains(name)) {
          stack.subList(stack.lastIndexOf(name), stack.size()).clear();
        }
      }
    }
    assertThat(recording.visits()).isEqualTo(expected);
  }
}
