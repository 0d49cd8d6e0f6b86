package io.codaprof.internal.mpj;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Strategies;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import io.codaprof.internal.snapshot.Snapshot;
import io.codaprof.internal.unification.InProcessNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotSaverTest {
  @Test
  void theLastResortIsADirectoryOfTheOwnerAlone(@TempDir Path temporary) throws Exception {
    Path blocked = Files.createFile(temporary.resolve("blocked"));
    SnapshotDirectories shelter = new SnapshotDirectories(blocked, temporary);

    shelter.save(snapshot(), blocked.toString());
    SnapshotDirectories.Place place = shelter.save(snapshot(), blocked.toString());

    assertThat(place.detour()).startsWith(blocked + " cannot be written");
    assertThat(place.directory().resolve("snapshots/run/rank-0.snapshot")).isRegularFile();
    assertThat(Files.getPosixFilePermissions(place.directory()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));

    Files.setPosixFilePermissions(place.directory(), PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThatThrownBy(() -> shelter.save(snapshot(), blocked.toString()))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("only you");
  }

  @Test
  void noCheckpointComesBackAfterTheProfileIsWritten(@TempDir Path directory) throws Exception {
    RankIdentity identity = new RankIdentity("run", directory.toString(), 0, 1, "none");
    for (int round = 0; round < 20; round++) {
      SnapshotSaver rescue = new SnapshotSaver(measurement());
      if (round % 2 == 0) {
        rescue.checkpoint(Snapshot.Reason.CHECKPOINT, identity);
        assertThat(directory).isNotEmptyDirectory();
      }
      Thread saver = new Thread(() -> rescue.checkpoint(Snapshot.Reason.CHECKPOINT, identity));
      saver.start();

      rescue.discard();

      assertThat(directory).isEmptyDirectory();
      saver.join();
      assertThat(directory).isEmptyDirectory();
    }
  }

  @Test
  void aRankThatHearsNothingAfterInitGoesOn() throws Exception {
    RankIdentity own = new RankIdentity("run", "", 1, 2, "niodev");
    DirectoryAgreement opening =
        new DirectoryAgreement(new InProcessNetwork(2).transport(1), Duration.ofMillis(20));

    assertThat(opening.agree(own)).isEqualTo(own);
  }

  private static Measurement measurement() throws SettingsException {
    return new Measurement(
        Settings.of("node_name=node", Map.of(), Map.of()),
        ServiceLoader.load(Strategies.class).findFirst().orElseThrow());
  }

  private static Snapshot snapshot() throws SettingsException {
    Measurement measurement = measurement();
    return new Snapshot(
        "run",
        0,
        1,
        Snapshot.Reason.EXIT,
        0,
        Aggregation.NONE,
        Map.of(),
        NodePath.of(0, measurement.settings(), Map.of()),
        measurement.freeze());
  }
}
