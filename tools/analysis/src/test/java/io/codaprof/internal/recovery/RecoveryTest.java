package io.codaprof.internal.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.LatestRun;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.ProfileTarget;
import io.codaprof.internal.finalization.RankProfile;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.snapshot.RankPosition;
import io.codaprof.internal.snapshot.Snapshot;
import io.codaprof.internal.snapshot.SnapshotStore;
import io.codaprof.internal.systemtree.Level;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoveryTest {
  private static final List<Level> NODE = List.of(new Level("machine", "m"));

  private final List<String> warnings = new ArrayList<>();

  @Test
  void theNewestSoundSnapshotsMakeAPartialProfile(@TempDir Path here, @TempDir Path there)
      throws IOException {
    for (int rank : new int[] {0, 1, 2, 4}) {
      save(here, rank, 2, Aggregation.NONE);
    }
    save(there, 0, 1, Aggregation.NONE);
    save(there, 1, 3, Aggregation.NONE);
    Path damaged = Files.writeString(save(here, 3, 2, Aggregation.NONE), "CODASNAP\1 and so on");

    new Recovery(List.of(here, there), "run", Optional.of(Aggregation.SUM), warnings::add)
        .publishIn(here);

    assertThat(warnings).singleElement().asString().contains(damaged.toString(), "checksum");
    assertThat(new SnapshotStore(here).files("run")).hasSize(5);
    try (CubeFile file = CubeFile.open(here)) {
      assertThat(file.attributes())
          .containsEntry(Attributes.MISSING_RANKS, "3,5-7")
          .containsEntry(Attributes.AGGREGATION, "sum");
      assertThat(Partial.notice(file).orElseThrow()).contains("ranks 3,5-7 are missing");
      assertThat(file.exclusive(file.metric("visits").orElseThrow(), file.roots().get(0)))
          .containsExactly(4, 6, 4, 4);
      assertThat(file.groups().get(1).attributes())
          .containsEntry(Attributes.SNAPSHOT_TIME, "1970-01-01T00:00:03Z")
          .containsEntry(Attributes.SNAPSHOT_REASON, "checkpoint");
    }
  }

  @Test
  void aSnapshotThatIsTornAtAnyByteYieldsToTheOneBefore(@TempDir Path here, @TempDir Path there)
      throws IOException {
    Path before = save(here, 0, 1, Aggregation.NONE);
    Path copy = save(there, 0, 2, Aggregation.NONE);
    byte[] newer = Files.readAllBytes(copy);

    for (int length = 0; length < newer.length; length++) {
      byte[] torn = Arrays.copyOf(newer, length);
      Files.write(before.resolveSibling("rank-0.snapshot.1f.tmp"), torn);
      Files.write(copy, torn);
      warnings.clear();

      assertThat(new NewestSnapshots(List.of(here, there), "run", warnings::add).snapshots())
          .extracting(Snapshot::takenAtMillis)
          .containsExactly(1000L);
      assertThat(warnings).singleElement().asString().contains(copy.toString());
    }
  }

  @Test
  void anEarlierProfileMovesAside(@TempDir Path here) throws IOException {
    save(here, 0, 1, Aggregation.NONE);
    assertThatIOException()
        .isThrownBy(() -> CubeFile.open(here))
        .withMessageContaining("coda recover");
    byte[] earlier = finish(here, "other");

    assertThat(recovery(here).publishIn(here)).isPresent();

    try (Stream<Path> all = Files.walk(here)) {
      Path moved =
          all.filter(each -> each.toString().matches(".*earlier-.*cubex")).findAny().orElseThrow();
      assertThat(moved).hasBinaryContent(earlier);
    }
  }

  @Test
  void aRunThatFinishesMeanwhileKeepsItsProfile(@TempDir Path here) throws IOException {
    save(here, 0, 1, Aggregation.NONE);
    Recovery recovery = recovery(here);
    byte[] complete = finish(here, "run");

    assertThat(recovery.publishIn(here)).isEmpty();

    assertThat(here.resolve("profile.cubex")).hasBinaryContent(complete);
    assertThat(here.toFile().list()).containsExactlyInAnyOrder("profile.cubex", "snapshots");
  }

  @Test
  void anEarlierRunThatIsRecoveredSaysSo(@TempDir Path here) throws IOException {
    Files.setLastModifiedTime(save(here, 0, 1, Aggregation.NONE), FileTime.fromMillis(1000));
    finish(here, "other");
    assertThat(LatestRun.in(here)).contains("other");

    recovery(here).publishIn(here);

    try (CubeFile file = CubeFile.open(here)) {
      assertThat(LatestRun.notice(file).orElseThrow()).contains("earlier run", "other");
    }
  }

  @Test
  void ranksUnderDifferentStrategiesAreSummed(@TempDir Path here) throws IOException {
    save(here, 0, 1, Aggregation.NONE);
    save(here, 1, 1, Aggregation.KEY);

    recovery(here).publishIn(here);

    assertThat(warnings).singleElement().asString().contains("different strategies");
    try (CubeFile file = CubeFile.open(here)) {
      assertThat(file.locations()).hasSize(2);
    }
  }

  @Test
  void threadsThatWereSavedApartCanBeClustered(@TempDir Path here) throws IOException {
    List<ProfileLocation> threads = new ArrayList<>();
    for (double seconds : new double[] {1, 10, 40, 10, 40, 10}) {
      Column visits = new Column(MetricDef.Kind.LONG_SUM, new long[] {1});
      Column time =
          new Column(MetricDef.Kind.DOUBLE_SUM, new long[] {Double.doubleToRawLongBits(seconds)});
      LocationValues values = new LocationValues(new int[] {0}, List.of(visits, time));
      threads.add(new ProfileLocation("t", ProfileLocation.Kind.THREAD, 1, Map.of(), values));
    }
    List<MetricDef> metrics = List.of(MetricDef.VISITS, MetricDef.TIME);
    save(
        here,
        0,
        1,
        Aggregation.NONE,
        new ProcessProfile(metrics, new CallPaths(), threads, Map.of()));

    new Recovery(List.of(here), "run", Optional.of(Aggregation.CLUSTER), warnings::add)
        .publishIn(here);

    assertThat(warnings).isEmpty();
    try (CubeFile file = CubeFile.open(here)) {
      assertThat(file.attributes())
          .containsEntry(Attributes.AGGREGATION, "cluster")
          .containsKeys(Attributes.CLUSTER_TOLERANCE, Attributes.MAX_CLUSTERS);
      assertThat(file.exclusive(file.metric("time").orElseThrow(), file.roots().get(0)))
          .containsExactlyInAnyOrder(1, 30, 80);
    }
  }

  private Recovery recovery(Path directory) throws IOException {
    return new Recovery(List.of(directory), "run", Optional.empty(), warnings::add);
  }

  private static byte[] finish(Path directory, String runId) throws IOException {
    Path file = directory.resolve("profile.cubex");
    Finalization.write(
        List.of(new RankProfile(0, NODE, twoThreads(9))),
        new ProfileTarget(file, Aggregation.NONE, false, Map.of(Attributes.RUN_ID, runId)));
    return Files.readAllBytes(file);
  }

  /** Each thread has as many visits as seconds have passed. */
  private static Path save(Path directory, int rank, long second, Aggregation strategy)
      throws IOException {
    return save(directory, rank, second, strategy, twoThreads(second));
  }

  private static Path save(
      Path directory, int rank, long second, Aggregation strategy, ProcessProfile profile)
      throws IOException {
    Snapshot.Reason reason = Snapshot.Reason.CHECKPOINT;
    return new SnapshotStore(directory)
        .save(
            new Snapshot(
                "run",
                rank,
                8,
                reason,
                second * 1000,
                strategy,
                Map.of(),
                NODE,
                profile,
                RankPosition.UNKNOWN));
  }

  private static ProcessProfile twoThreads(long visits) {
    Column column = new Column(MetricDef.Kind.LONG_SUM, 1);
    column.setLong(0, visits);
    LocationValues values = new LocationValues(new int[] {0}, List.of(column));
    ProfileLocation thread =
        new ProfileLocation("t", ProfileLocation.Kind.THREAD, 1, Map.of(), values);
    return new ProcessProfile(
        List.of(MetricDef.VISITS), new CallPaths(), List.of(thread, thread), Map.of());
  }
}
