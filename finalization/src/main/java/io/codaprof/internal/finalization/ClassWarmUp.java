package io.codaprof.internal.finalization;

import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.record.ThresholdSamples;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.unification.Definitions;
import io.codaprof.internal.unification.Neighbours;
import io.codaprof.internal.unification.StartBarrier;
import io.codaprof.internal.waiting.WaitAnalysis;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Loads and links what finalization needs, by running it in memory on two tiny processes. */
public final class ClassWarmUp {
  private ClassWarmUp() {}

  /** Touches no file, and returns the summary of the made-up profile. */
  public static String run() throws IOException, ClassNotFoundException {
    Neighbours links = Finalization.alone();
    StartBarrier.await(links, Map.of());
    Pipeline pipeline = new Pipeline(links, List.of(process(0), process(1)));
    pipeline.collation.writeStoredRows(0, JitWarmUp.nowhere());
    Definitions definitions = pipeline.collation.definitions();
    ProfileTarget output = new ProfileTarget(Path.of(""), Aggregation.SUM, false, Map.of());
    FileDefinitions.of(definitions, output);
    DocumentOrder.of(pipeline.system());

    // What needs a peer or a file can only be loaded.
    load(Neighbours.class, "NeighbourLink", "Frame", "Messages", "Inbound", "Outbound");
    load(Neighbours.class, "CallPathCodec");
    load(ThresholdSamples.class, "ThresholdSamples$Count");
    load(ClassWarmUp.class, "LabelSpool", "ProfileFile", "BackgroundSync", "Outcome");
    load(WaitAnalysis.class, "Round", "Evidence", "RankWaits", "WaitColumns", "WaitAttributes");
    load(CubeWriter.class, "MetricWriter", "SystemTreeWriter");
    return new Summary(output, 0, Duration.ZERO, definitions, pipeline.system()).text();
  }

  private static void load(Class<?> neighbour, String... names) throws ClassNotFoundException {
    for (String name : names) {
      Class.forName(neighbour.getPackageName() + "." + name, true, neighbour.getClassLoader());
    }
  }

  private static RankProfile process(int rank) {
    CallPaths paths = new CallPaths();
    int child = paths.child(CallPaths.ROOT, RegionDef.FINALIZE);
    Column time = new Column(MetricDef.TIME.kind(), 2);
    time.setDouble(1, 1);
    LocationValues values = new LocationValues(new int[] {CallPaths.ROOT, child}, List.of(time));
    ProfileLocation main =
        new ProfileLocation("main", ProfileLocation.Kind.INITIAL, 1, Map.of(), values);
    return new RankProfile(
        rank,
        List.of(new Level("machine", "machine"), new Level("node", "node" + rank)),
        new ProcessProfile(List.of(MetricDef.TIME), paths, List.of(main), Map.of()));
  }
}
