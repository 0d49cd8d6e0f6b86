package io.codaprof.internal.traces.export.otf2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PendingArchiveTest {
  @TempDir Path directory;

  private Path out() {
    return directory.resolve("out");
  }

  private static void fill(PendingArchive pending, int threads) throws IOException {
    Otf2Archive archive = new Otf2Archive(pending.path());
    for (int thread = 0; thread < threads; thread++) {
      archive.thread(0, thread, "worker");
    }
    archive.finish(0, "", Map.of());
  }

  private static void export(Path target, boolean force, int threads) throws IOException {
    try (PendingArchive pending = new PendingArchive(target, force)) {
      fill(pending, threads);
      pending.publish();
    }
  }

  @Test
  void anExportThatFailsLeavesEverythingAsItWas() throws IOException {
    try (PendingArchive pending = new PendingArchive(out(), false)) {
      fill(pending, 1);
    }
    assertThat(directory).isEmptyDirectory();
    export(out(), false, 2);
    try (PendingArchive pending = new PendingArchive(out(), true)) {
      fill(pending, 1);
      Files.delete(pending.path().resolve("traces.otf2"));
      assertThatThrownBy(pending::publish).isInstanceOf(IOException.class);
    }
    assertThat(out().toFile().list())
        .containsExactlyInAnyOrder("traces", "traces.def", "traces.otf2");
    assertThat(out().resolve("traces").toFile().list()).hasSize(4);
  }

  @Test
  void forceReplacesAnEarlierExportAndKeepsItsModeAndOtherFiles() throws IOException {
    Files.createDirectory(out());
    export(out(), false, 2);
    Path notes = Files.writeString(out().resolve("notes"), "mine");
    Path locations = out().resolve("traces");
    Files.setPosixFilePermissions(locations, PosixFilePermissions.fromString("rwx------"));
    assertThatThrownBy(() -> export(out(), false, 1)).hasMessageContaining("--force");

    export(Files.createSymbolicLink(directory.resolve("link"), out()), true, 1);
    assertThat(locations.toFile().list()).containsExactlyInAnyOrder("0.evt", "0.def");
    assertThat(Files.getPosixFilePermissions(locations)).hasSize(3);
    assertThat(notes).hasContent("mine");
    assertThat(out().toFile().list()).hasSize(4);
  }

  @Test
  void forceReplacesNothingElse() throws IOException {
    export(out(), false, 1);
    Path notes = Files.writeString(out().resolve("traces/notes"), "mine");
    assertThatThrownBy(() -> export(out(), true, 1)).hasMessageContaining("not an earlier export");
    assertThatThrownBy(() -> export(notes, true, 1)).hasMessageContaining("is a file");
    assertThat(notes).hasContent("mine");

    Files.delete(notes);
    Files.writeString(out().resolve("traces.otf2"), "\3BOTF2\0" + "\0".repeat(40) + "Score-P 8");
    assertThatThrownBy(() -> export(out(), true, 1)).hasMessageContaining("not an earlier export");
    assertThatThrownBy(() -> export(directory.resolve("absent/out"), true, 1))
        .hasMessageContaining("no existing directory");
  }
}
