package io.codaprof.internal.cube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommitTest {
  @TempDir Path directory;
  private Path file;

  @BeforeEach
  void nameTheFile() {
    file = directory.resolve("p.cubex");
  }

  @Test
  void theFileAppearsOnlyAtTheCommit() throws IOException {
    try (CubeWriter writer = filled()) {
      assertThat(file).doesNotExist();
      writer.commit();
      assertThat(directory.toFile().list()).containsExactly("p.cubex");
      assertThatThrownBy(writer::commit).hasMessageContaining("closed");
    }
    assertThat(Fixtures.members(file)).containsOnlyKeys("0.index", "0.data", "anchor.xml");
  }

  @Test
  void closingWithoutACommitLeavesNothing() throws IOException {
    filled().close();
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void anExistingFileIsRefusedAtOnce() throws IOException {
    Files.writeString(file, "earlier");
    assertThatThrownBy(this::filled).isInstanceOf(FileAlreadyExistsException.class);
    assertOnlyTheEarlierFile();
  }

  @Test
  void aFileThatAppearsMeanwhileIsKept() throws IOException {
    CubeWriter writer = filled();
    Files.writeString(file, "earlier");
    assertThatThrownBy(writer::commit).isInstanceOf(FileAlreadyExistsException.class);
    assertOnlyTheEarlierFile();
  }

  @Test
  void replacingTakesEffectOnlyAtTheCommit() throws IOException {
    Files.writeString(file, "earlier");
    filled(CubeWriter.Option.REPLACE).close();
    assertOnlyTheEarlierFile();
    filled(CubeWriter.Option.REPLACE).commit();
    assertThat(Fixtures.members(file)).containsKey("anchor.xml");
    assertThat(directory.toFile().list()).containsExactly("p.cubex");
  }

  @Test
  void aMissingDirectoryIsNamed() {
    file = directory.resolve("absent/p.cubex");
    assertThatIOException().isThrownBy(this::filled).withMessageContaining("absent");
  }

  @Test
  void anInterruptedThreadStillGetsItsFile() throws IOException {
    Thread.currentThread().interrupt();
    try {
      filled().commit();
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(Fixtures.members(file)).containsKey("anchor.xml");
  }

  private void assertOnlyTheEarlierFile() {
    assertThat(file).hasContent("earlier");
    assertThat(directory.toFile().list()).containsExactly("p.cubex");
  }

  private CubeWriter filled(CubeWriter.Option... options) throws IOException {
    CubeWriter writer = CubeWriter.create(file, Fixtures.lopsided(Fixtures.VISITS), 1, options);
    MetricWriter values = writer.beginMetric(0);
    values.writeLongs(1, 2, 3, 4, 5, 6, 7);
    values.end();
    Fixtures.oneProcess(writer, 1);
    return writer;
  }
}
