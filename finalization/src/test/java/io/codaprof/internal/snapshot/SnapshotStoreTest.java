package io.codaprof.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.finalization.Profiles;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotStoreTest {
  @Test
  void aSaveThatFailsHalfWayLeavesThePreviousOne(@TempDir Path directory) throws IOException {
    SnapshotStore store = new SnapshotStore(directory);
    ProcessProfile good = Profiles.wide(1, 2000);
    Path file = store.save(Snapshots.of(1, good));
    byte[] before = Files.readAllBytes(file);
    LocationValues tooShort =
        new LocationValues(new int[] {0}, List.of(new Column(MetricDef.Kind.LONG_SUM, 0)));
    ProfileLocation broken =
        new ProfileLocation("t", ProfileLocation.Kind.THREAD, 1, Map.of(), tooShort);
    ProcessProfile bad =
        new ProcessProfile(good.metrics(), good.paths(), List.of(broken), Map.of());

    assertThatThrownBy(() -> store.save(Snapshots.of(1, bad)))
        .isInstanceOf(IndexOutOfBoundsException.class);

    assertThat(file).isEqualTo(directory.resolve("snapshots/run/rank-1.snapshot"));
    assertThat(file).hasBinaryContent(before);
    assertThat(directory.resolve("snapshots/run").toFile().list()).hasSize(1);
  }

  @Test
  void removingTakesOnlyWhatIsTheRanks(@TempDir Path directory) throws IOException {
    SnapshotStore store = new SnapshotStore(directory);
    Files.createFile(
        store.save(Snapshots.of(1, Profiles.random(1))).resolveSibling("rank-1.snapshot.a.tmp"));
    Path other = store.save(Snapshots.of(11, Profiles.random(1)));

    store.remove("run", 1);
    assertThat(store.files("run")).containsExactly(other);
    store.remove("run", 11);
    store.remove("run", 11);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void interruptedRanksSaveWhileOthersRemove(@TempDir Path directory) throws Exception {
    SnapshotStore store = new SnapshotStore(directory.resolve(SnapshotStore.RESCUE_DIRECTORY));
    List<FutureTask<Boolean>> ranks = new ArrayList<>();
    for (int rank = 0; rank < 3; rank++) {
      Snapshot snapshot = Snapshots.of(rank, Profiles.random(rank));
      ranks.add(
          new FutureTask<>(
              () -> {
                Thread.currentThread().interrupt();
                for (int round = 0; round < 100; round++) {
                  assertThat(store.save(snapshot)).isNotEmptyFile();
                  store.remove("run", snapshot.rank());
                }
                return Thread.interrupted();
              }));
      new Thread(ranks.get(rank)).start();
    }
    for (FutureTask<Boolean> rank : ranks) {
      assertThat(rank.get()).as("the interrupt is kept").isTrue();
    }
    assertThat(directory).isEmptyDirectory();
  }
}
