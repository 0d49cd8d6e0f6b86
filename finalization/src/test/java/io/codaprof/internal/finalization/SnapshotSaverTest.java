package io.codaprof.internal.finalization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import io.codaprof.internal.snapshot.RankPosition;
import io.codaprof.internal.snapshot.Snapshot;
import io.codaprof.internal.unification.InProcessNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotSaverTest {
  @Test
  void theLastResortIsADirectoryOfTheOwnerAlone(@TempDir Path temporary) throws Exception {
    Path blocked = Files.createFile(temporary.resolve("blocked"));
    SnapshotDirectories directories = new SnapshotDirectories(blocked, temporary);

    directories.save(snapshot(), blocked.toString());
    SnapshotDirectories.Place place = directories.save(snapshot(), blocked.toString());

    assertThat(place.whyElsewhere()).startsWith(blocked + " cannot be written");
    assertThat(place.directory().resolve("snapshots/run/rank-0.snapshot")).isRegularFile();
    assertThat(Files.getPosixFilePermissions(place.directory()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));

    Files.setPosixFilePermissions(place.directory(), PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThatThrownBy(() -> directories.save(snapshot(), blocked.toString()))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("only you");
  }

  @Test
  void noCheckpointComesBackAfterTheProfileIsWritten(@TempDir Path directory) throws Exception {
    RankIdentity identity = new RankIdentity("run", directory.toString(), 0, 1, "none", "Main");
    for (int round = 0; round < 20; round++) {
      SnapshotSaver saver =
          new SnapshotSaver(settings(), () -> Profiles.random(1), () -> RankPosition.UNKNOWN);
      if (round % 2 == 0) {
        saver.checkpoint(Snapshot.Reason.CHECKPOINT, identity);
        assertThat(directory).isNotEmptyDirectory();
      }
      Thread other = new Thread(() -> saver.checkpoint(Snapshot.Reason.CHECKPOINT, identity));
      other.start();

      saver.discard();

      assertThat(directory).isEmptyDirectory();
      other.join();
      assertThat(directory).isEmptyDirectory();
    }
  }

  @Test
  void aRankThatHearsNothingAfterInitGoesOn() throws Exception {
    RankIdentity own = new RankIdentity("run", "", 1, 2, "niodev", "Main");
    DirectoryAgreement agreement =
        new DirectoryAgreement(new InProcessNetwork(2).transport(1), Duration.ofMillis(20));

    assertThat(agreement.agree(own)).isEqualTo(own);
  }

  private static Settings settings() throws SettingsException {
    return Settings.of("node_name=node", Map.of(), Map.of());
  }

  private static Snapshot snapshot() throws SettingsException {

    return new Snapshot(
        "run",
        0,
        1,
        Snapshot.Reason.EXIT,
        0,
        Aggregation.NONE,
        Map.of(),
        NodePath.of(0, settings(), Map.of()),
        Profiles.random(1),
        RankPosition.UNKNOWN);
  }
}
