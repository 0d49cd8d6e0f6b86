package io.codaprof.internal.predict.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.ProfileTarget;
import io.codaprof.internal.finalization.RankProfile;
import io.codaprof.internal.predict.Script;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.report.UncountedRegions;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UncountedRegionsTest {
  private static final RegionDef TINY = RegionDef.of("compiler", "tiny", "function");
  private static final RegionDef COUNTED = RegionDef.of("compiler", "counted", "function");

  @Test
  void theProfileNamesThemAndWithoutItAnyMethodMayBeOne(@TempDir Path directory)
      throws IOException {
    Trace trace = Script.trace(directory, 1, own -> own.work("solve", 1));
    CallPaths logged = new CallPaths();
    logged.child(CallPaths.ROOT, TINY);
    logged.child(CallPaths.ROOT, RegionDef.of("compiler", "large", "function"));
    logged.child(CallPaths.ROOT, COUNTED);
    assertThat(marked(trace, logged)).containsExactly("tiny", "large", "counted");

    CallPaths measured = logged.copy();
    measured.redefine(TINY.with(Attributes.VISITS_EXACT, "false"));
    measured.redefine(COUNTED.with(Attributes.COUNTED, "true"));
    logged.child(CallPaths.ROOT, RegionDef.of("compiler", "paused", "function"));
    Column visits = new Column(MetricDef.Kind.LONG_SUM, new long[] {1, 1, 1, 1});
    LocationValues values = new LocationValues(new int[] {0, 1, 2, 3}, List.of(visits));
    ProfileLocation thread =
        new ProfileLocation("main", ProfileLocation.Kind.INITIAL, 1, Map.of(), values);
    ProcessProfile profile =
        new ProcessProfile(List.of(MetricDef.VISITS), measured, List.of(thread), Map.of());
    Finalization.write(
        List.of(new RankProfile(0, List.of(new Level("machine", "m")), profile)),
        new ProfileTarget(
            trace.folder().resolveSibling("profile.cubex"),
            Aggregation.NONE,
            false,
            Map.of(Attributes.RUN_ID, trace.header().runId())));
    assertThat(marked(trace, logged)).containsExactly("tiny", "counted", "paused");
  }

  private static List<String> marked(Trace trace, CallPaths paths) {
    return new UncountedRegions(trace.folder(), trace.header().runId())
        .markedIn(paths).regions().stream()
            .filter(region -> region.attributes().containsKey(Attributes.VISITS_EXACT))
            .map(RegionDef::name)
            .toList();
  }
}
