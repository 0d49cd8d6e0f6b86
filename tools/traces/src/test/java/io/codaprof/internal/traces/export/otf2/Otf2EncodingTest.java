package io.codaprof.internal.traces.export.otf2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class Otf2EncodingTest {
  private static ByteBuffer read(Otf2Bytes bytes) {
    return bytes.contents().order(ByteOrder.LITTLE_ENDIAN);
  }

  private static long number(ByteBuffer in) {
    int width = in.get();
    long value = width == -1 ? -1 : 0;
    for (int i = 0; i < width; i++) {
      value |= (in.get() & 0xFFL) << (8 * i);
    }
    return value;
  }

  @Property(seed = "1")
  void numbersReadBackFromTheFewestBytes(
      @ForAll long bits, @ForAll @IntRange(max = 63) int dropped) {
    long value = bits >> dropped;
    ByteBuffer in = read(new Otf2Bytes().unsigned(value).signed(value));
    assertThat(number(in)).isEqualTo(value);
    assertThat(in.get(in.position() - 1) == 0).isEqualTo(value == 0);
    assertThat((int) in.get(in.position())).isBetween(0, 8);
    assertThat(number(in)).isEqualTo(value);
    assertThat(in.remaining()).isZero();
  }

  @Property(seed = "2")
  void aRecordHasTheLengthOfItsFields(@ForAll @IntRange(min = 245, max = 265) int letters) {
    ByteBuffer in = read(new Otf2Bytes().record(10, new Otf2Bytes().text("x".repeat(letters))));
    assertThat((int) in.get()).isEqualTo(10);
    long length = in.get() & 0xFF;
    length = length == 0xFF ? in.getLong() : length;
    assertThat(length).isEqualTo(letters + 1).isEqualTo(in.remaining());
  }

  @Property(seed = "3")
  void anyTextIsUtf8WithOneNulAtItsEnd(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String alphabet = "\0a\"\né€\ud83d\ude00";
    StringBuilder text = new StringBuilder();
    random.ints(12, 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
    StringBuilder expected = new StringBuilder();
    text.codePoints()
        .map(c -> c == 0 || Character.getType(c) == Character.SURROGATE ? 0xFFFD : c)
        .forEach(expected::appendCodePoint);
    assertThat(UTF_8.newDecoder().decode(read(new Otf2Bytes().text(text.toString()))).toString())
        .isEqualTo(expected + "\0");
  }

  @Property(seed = "4", tries = 50)
  void eachChunkStandsAloneWhereverTheFlushesFall(
      @ForAll long seed, @ForAll @IntRange(min = 40, max = 200) int chunkSize) throws IOException {
    Random random = new Random(seed);
    Path path = Files.createTempFile("coda-test", ".evt");
    ChunkedFile file = new ChunkedFile(path, chunkSize);
    List<List<Long>> written = new ArrayList<>();
    for (long time = 0, left = random.nextInt(100); left > 0; left--) {
      time += random.nextInt(2);
      long value = random.nextLong() >>> random.nextInt(64);
      file.addEvent(time, new Otf2Bytes().oneByte(12).unsigned(value));
      written.add(List.of(time, value));
      if (random.nextInt(5) == 0) {
        file.flush();
      }
    }
    file.finish();
    byte[] bytes = Files.readAllBytes(path);
    Files.delete(path);

    List<List<Long>> found = new ArrayList<>();
    for (int start = 0; start < bytes.length; start += chunkSize) {
      ByteBuffer in = ByteBuffer.wrap(bytes, start, Math.min(chunkSize, bytes.length - start));
      assertThat(in.order(ByteOrder.LITTLE_ENDIAN).getShort()).isEqualTo((short) 0x4203);
      assertThat(in.getLong()).isEqualTo(found.size() + 1);
      long last = in.getLong();
      long time = -1;
      int type = in.get();
      for (; type == 5 || type == 12; type = in.get()) {
        if (type == 5) {
          time = in.getLong();
        } else {
          found.add(List.of(time, number(in)));
        }
      }
      assertThat(type).isEqualTo(start + chunkSize < bytes.length ? 0 : 2);
      assertThat(last).isEqualTo(found.size());
    }
    assertThat(found).isEqualTo(written);
  }
}
