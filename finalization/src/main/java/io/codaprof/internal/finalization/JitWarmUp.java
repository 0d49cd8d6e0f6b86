package io.codaprof.internal.finalization;

import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.unification.ChunkedOutput;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Gets the loops over cells compiled before a large profile needs them. HotSpot compiles a method
 * after 128 calls with short loops, but interprets a long loop for 60,000 rounds, and longer when
 * all ranks finalize at once and leave its compiler no core.
 */
public final class JitWarmUp {
  private static final int CALLS = 130;

  private JitWarmUp() {}

  /** The freezer gives the profile of a made-up measurement with a few dozen call paths. */
  public static void run(Supplier<ProcessProfile> freezer, BooleanSupplier tooLate)
      throws IOException {
    ProcessProfile one = freezer.get();
    for (int i = 0; i < CALLS; i++) {
      if (tooLate.getAsBoolean()) {
        return;
      }
      one = freezer.get();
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
