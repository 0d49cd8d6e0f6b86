package io.codaprof.internal.cube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TarWriterTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"511,511", "512,513", "513,513", "1048576,1048577"})
  void noMemberFillsWholeBlocks(int given, int stored) throws IOException {
    byte[] body = new byte[given];
    new Random(given).nextBytes(body);
    Path file = directory.resolve("a.tar");
    try (FileOutput out = new FileOutput(file)) {
      TarWriter tar = new TarWriter(out, TarWriter.MAX_USTAR_SIZE);
      member(tar, "first", body);
      member(tar, "next", new byte[] {7});
      tar.finish();
      out.flush();
    }
    byte[] intended = Arrays.copyOf(body, stored);
    Arrays.fill(intended, given, stored, TarWriter.TEXT_FILLER);
    Map<String, byte[]> members = Fixtures.members(file);
    assertThat(members.get("first")).isEqualTo(intended);
    assertThat(members.get("next")).containsExactly(7);
  }

  /** The body is a hole in a sparse file, and takes no disk space. */
  @ParameterizedTest
  @CsvSource({"8589934591,''", "8589934593,19 size=8589934593", "10000000002,20 size=10000000002"})
  void membersFromEightGibibytesOnHaveAPaxSize(long size, String record) throws IOException {
    Path file = directory.resolve("a.tar");
    try (FileOutput out = new FileOutput(file)) {
      TarWriter tar = new TarWriter(out, TarWriter.MAX_USTAR_SIZE);
      tar.begin("0.data", size);
      tar.skip(size);
      tar.end(TarWriter.BINARY_FILLER);
      member(tar, "next", new byte[] {7});
      out.flush();
    }
    int headerBytes = record.isEmpty() ? 512 : 1536;
    byte[] start = read(file, 0, headerBytes);
    if (record.isEmpty()) {
      assertThat(Fixtures.field(start, 124, 12)).isEqualTo("77777777777");
    } else {
      assertThat(Fixtures.field(start, 156, 1)).isEqualTo("x");
      assertThat(Integer.parseInt(Fixtures.field(start, 124, 12), 8))
          .isEqualTo(record.length() + 1);
      assertThat(Fixtures.field(start, 512, 512)).isEqualTo(record + "\n");
    }
    assertThat(Fixtures.field(start, headerBytes - 512, 100)).isEqualTo("0.data");
    assertThat(Fixtures.field(read(file, headerBytes + (size + 511) / 512 * 512, 100), 0, 100))
        .isEqualTo("next");
  }

  @Test
  void aMemberThatOutgrowsItsHeaderMovesBehindAPaxSize() throws IOException {
    byte[] body = new byte[700_001];
    new Random(1).nextBytes(body);
    Path file = directory.resolve("a.tar");
    try (FileOutput out = new FileOutput(file)) {
      member(new TarWriter(out, 1000), "0.data", body);
      out.flush();
    }
    assertThat(Fixtures.field(read(file, 512, 512), 0, 512)).isEqualTo("15 size=700001\n");
    assertThat(read(file, 1536, body.length)).isEqualTo(body);
  }

  @Test
  void afterAFailedWriteNothingCanBeCompleted() throws IOException {
    try (FileOutput out = new FileOutput(Files.createFile(directory.resolve("a.tar")))) {
      assertThatIOException().isThrownBy(() -> out.patch(-1, new byte[1], 1));
      assertThatIOException().isThrownBy(() -> out.append(ByteBuffer.allocate(1)));
      assertThatIOException().isThrownBy(out::flush).withMessageContaining("earlier write");
    }
  }

  private static void member(TarWriter tar, String name, byte[] body) throws IOException {
    tar.begin(name, 0);
    tar.write(body);
    tar.end(TarWriter.TEXT_FILLER);
  }

  private static byte[] read(Path file, long position, int length) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] bytes = new byte[length];
      in.seek(position);
      in.readFully(bytes);
      return bytes;
    }
  }
}
