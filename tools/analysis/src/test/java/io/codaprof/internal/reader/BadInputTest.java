package io.codaprof.internal.reader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Metric;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadInputTest {
  private static final String CUBE3 =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <cube version="3.0"><metrics>
      <metric id="0"><uniq_name>time</uniq_name><dtype>FLOAT</dtype></metric>
      <metric id="1" type="POSTDERIVED"><uniq_name>mean</uniq_name><dtype>FLOAT</dtype></metric>
      </metrics><program><region id="0"><name>a & b<![CDATA[ & c]]></name></region>
      <cnode id="0" calleeId="0"></cnode></program>
      <system><machine Id="0"><node Id="0"><process Id="0"><rank>0</rank>
      <thread Id="0"></thread><thread Id="1"></thread></process></node></machine></system>
      <severity><matrix metricId="0"><row cnodeId="0">1.5 2</row></matrix></severity></cube>
      """;

  @Test
  void mutationsFailInOneLineOrKeepWhatAChecksumCovers(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("fuzz.cubex");
    byte[] plain = Files.readAllBytes(new RandomProfile(7, false).write(file));
    byte[] compressed = Files.readAllBytes(new RandomProfile(7, true).write(file));
    byte[] cube3 = CUBE3.getBytes(StandardCharsets.UTF_8);
    Random random = new Random(4);
    for (byte[] sound :
        List.of(plain, compressed, cube3, RandomProfile.gzip(plain), RandomProfile.gzip(cube3))) {
      String values = readAll(Files.write(file, sound));
      int refused = 0;
      for (int i = 0; i < 200; i++) {
        boolean cut = i % 4 == 0;
        byte[] mutant = cut ? Arrays.copyOf(sound, random.nextInt(sound.length)) : sound.clone();
        if (!cut) {
          mutant[random.nextInt(mutant.length)] = (byte) random.nextInt();
        }
        try {
          String read = readAll(Files.write(file, mutant));
          if (cut || sound[0] == 0x1f) {
            assertThat(read).isEqualTo(values);
          }
        } catch (CubeFileException e) {
          assertThat(e.getMessage())
              .startsWith(file.toString())
              .hasLineCount(1)
              .doesNotContain("-Xmx");
          refused++;
        }
      }
      assertThat(refused).isGreaterThan(40);
    }
  }

  @Test
  void everyDamagedByteOfACompressedRowIsNoticedOrHarmless(@TempDir Path directory)
      throws IOException {
    Path file = new RandomProfile(7, true).write(directory.resolve("a.cubex"));
    byte[] sound = Files.readAllBytes(file);
    String values = readAll(file);
    int start = new String(sound, StandardCharsets.ISO_8859_1).indexOf("ZCUBEX.DATA");
    for (int i = start; i < start + 800; i += 3) {
      byte[] mutant = sound.clone();
      mutant[i] ^= 4;
      try {
        assertThat(readAll(Files.write(file, mutant))).isEqualTo(values);
      } catch (CubeFileException e) {
        assertThat(e).hasMessageContaining(" is ");
      }
    }
  }

  @Test
  void stepsOverZeroBlocksAndTakesSizesFromPaxHeaders(@TempDir Path directory) throws IOException {
    Path file = new RandomProfile(7, false).write(directory.resolve("a.cubex"));
    String values = readAll(file);
    String tar = Files.readString(file, StandardCharsets.ISO_8859_1);
    int at = tar.indexOf("1.data\0");
    String record =
        "16 size=%07d\n".formatted(Long.parseLong(tar.substring(at + 124, at + 135), 8));
    StringBuilder pax =
        new StringBuilder(tar.substring(at, at + 512))
            .replace(124, 135, "00000000020")
            .replace(156, 157, "x")
            .append(record);
    pax.setLength(1024);
    StringBuilder changed =
        new StringBuilder(tar)
            .replace(at + 124, at + 135, "0".repeat(11))
            .insert(at, "\0".repeat(512) + pax);
    assertThat(readAll(Files.writeString(file, changed, StandardCharsets.ISO_8859_1)))
        .isEqualTo(values);
  }

  @Test
  void namesTheCause(@TempDir Path directory) throws IOException {
    Path secret = Files.writeString(directory.resolve("entity.txt"), "private");
    String doctype = "<!DOCTYPE cube [<!ENTITY e SYSTEM \"" + secret.toUri() + "\">]><cube ";
    Map<String, String> causes =
        Map.of(
            "",
            "is empty",
            "hello",
            "is not a CUBE file",
            CUBE3.substring(0, 300),
            "is truncated",
            CUBE3.replace("<cube ", doctype).replace("a & b", "&e;"),
            "has a DOCTYPE",
            CUBE3.replace("1.5 2", "1.5"),
            "fewer values",
            CUBE3.replace("thread Id=\"1\"", "thread Id=\"2\""),
            "ids of its locations",
            CUBE3.replace("<metrics>", "<metrics>" + "<metric id=\"9\">".repeat(201)),
            "more than 200 deep",
            CUBE3.replace("<metrics>", "<x>".repeat(100_001)),
            "more than 100000 deep",
            CUBE3.replace("a & b", " ".repeat(17 << 20)),
            "more than 16 MiB");
    for (Map.Entry<String, String> cause : causes.entrySet()) {
      Path file =
          Files.write(
              directory.resolve("a.cube.gz"),
              RandomProfile.gzip(cause.getKey().getBytes(StandardCharsets.UTF_8)));
      assertThatThrownBy(() -> readAll(file))
          .isInstanceOf(CubeFileException.class)
          .hasMessageContaining(cause.getValue());
    }
  }

  @Test
  void opensTheProfileOfADirectory(@TempDir Path directory) throws IOException {
    assertThatThrownBy(() -> readAll(directory.resolve("none")))
        .hasMessageContaining("does not exist");
    Files.writeString(directory.resolve("._a.cube"), "resource fork");
    assertThatThrownBy(() -> readAll(directory)).hasMessageContaining("holds no .cubex");
    Files.writeString(directory.resolve("a.cube"), CUBE3);
    assertThat(readAll(directory)).isEqualTo("cnode,location,value\n0,0,1.5\n0,1,2\n");
    Files.writeString(directory.resolve("b.cube"), CUBE3);
    assertThatThrownBy(() -> readAll(directory)).hasMessageContaining("holds 2 CUBE files");
    Path profile = new RandomProfile(1, false).write(directory.resolve("profile.cubex"));
    assertThat(readAll(directory)).isEqualTo(readAll(profile));
  }

  @Test
  void explainsMetricsThatCannotBeDumped(@TempDir Path directory) throws IOException {
    try (CubeFile cube = CubeFile.open(Files.writeString(directory.resolve("a.cube"), CUBE3))) {
      assertThat(cube.roots().get(0).region().name()).isEqualTo("a & b & c");
      assertThatThrownBy(() -> RandomProfile.dump(cube, "mean")).hasMessageContaining("CubePL");
      assertThatThrownBy(() -> RandomProfile.dump(cube, "tim"))
          .hasMessageContaining("are: time, mean");
    }
  }

  private static String readAll(Path file) throws IOException {
    StringBuilder all = new StringBuilder();
    try (CubeFile cube = CubeFile.open(file)) {
      for (Metric metric : cube.metrics()) {
        all.append(metric.problem().isEmpty() ? RandomProfile.dump(cube, metric.name()) : "");
      }
    }
    return all.toString();
  }
}
