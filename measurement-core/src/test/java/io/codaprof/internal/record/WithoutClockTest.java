package io.codaprof.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.settings.Settings;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WithoutClockTest {
  private static final class NoMeter extends Meter {
    @Override
    public void enter(Node node) {}

    @Override
    public void leave(Node node) {}

    @Override
    public void backdate(Node node, long nanos) {}

    @Override
    public void jump(long now, Node[] from, long[] lasted, Node[] to, long[] resumed) {}
  }

  @Test
  void positionAndVisitsNeedNoClock() {
    Settings settings = Settings.defaults();
    RecordingContext context = new RecordingContext(settings);
    ProcessFreezer freezer =
        new ProcessFreezer(
            context, settings, Recording.KEEP_ALL, MetricDef.RECORDED, Estimator.NONE);
    Recorders recorders = new Recorders(context, (rank, recorder) -> new NoMeter(), freezer);
    Recorder recorder = recorders.current();
    int outer = context.regions.define(RegionDef.of("user", "outer", "function"));
    int inner = context.regions.define(RegionDef.of("user", "inner", "function"));

    Node open = recorder.enter(outer);
    recorder.enter(inner).close();
    Node leftOpen = recorder.enter(inner);
    assertThat(recorder.openNodes()).containsExactly(open, leftOpen);
    open.close();
    assertThat(recorder.openNodes()).isEmpty();

    ProcessProfile profile = freezer.freeze(recorders);
    Map<String, Recording.Cell> cells = Recording.cells(profile, profile.locations().get(0));
    assertThat(cells.get("outer").visits()).isEqualTo(1);
    assertThat(cells.get("outer/inner").visits()).isEqualTo(2);
    assertThat(cells.get("outer").inclusive()).isZero();
  }
}
