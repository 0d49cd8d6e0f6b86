package io.codaprof.internal.finalization;

import io.codaprof.internal.aggregation.BuiltInStrategies;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.unification.ChunkedOutput;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Gets the loops over cells compiled before a large profile needs them. HotSpot compiles a method
 * after 128 calls with short loops, but interprets a long loop for 60,000 rounds, and longer when
 * all ranks finalize at once and leave its compiler no core.
 */
final class JitWarmUp {
  private static final int CALLS = 130;
  private static final int PATHS = 32;

  private JitWarmUp() {}

  static void run(Settings settings, BooleanSupplier tooLate) throws IOException {
    Measurement measurement = new Measurement(settings, new BuiltInStrategies());
    for (int i = 0; i < PATHS; i++) {
      RegionDef region = RegionDef.of(RegionDef.PARADIGM_USER, "r" + i, RegionDef.ROLE_FUNCTION);
      measurement.recorders().current().enter(measurement.regions().define(region)).close();
    }
    ProcessProfile one = measurement.freeze();
    for (int i = 0; i < CALLS; i++) {
      if (tooLate.getAsBoolean()) {
        return;
      }
      one = measurement.freeze();
    }
    ProcessProfile many =
        new ProcessProfile(
            one.metrics(),
            one.paths(),
            Collections.nCopies(CALLS, one.locations().get(0)),
            one.attributes());
    RankProfile process = new RankProfile(0, List.of(new Level("machine", "machine")), many);
    Pipeline pipeline = new Pipeline(Finalization.alone(), List.of(process));
    for (int metric = 0; metric < one.metrics().size() && !tooLate.getAsBoolean(); metric++) {
      pipeline.collation.writeStoredRows(metric, nowhere());
    }
  }

  static ChunkedOutput nowhere() {
    return new ChunkedOutput(0, 16 << 10) {
      @Override
      protected void drain(byte[] chunk, int length, boolean last) {}
    };
  }
}
