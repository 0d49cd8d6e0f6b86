package io.codaprof.internal.traces.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class GroupedTextTest {
  @Property(seed = "1", tries = 50)
  void groupsComeWholeAndInOrderAndNoFileStays(
      @ForAll long seed, @ForAll @IntRange(max = 100) int mostPending) throws IOException {
    Random random = new Random(seed);
    Path directory = Files.createTempDirectory("coda-test");
    String[] expected = {"", "", ""};
    StringWriter out = new StringWriter();
    try (GroupedText text = new GroupedText(directory, mostPending)) {
      List<GroupedText.Group> groups = Stream.generate(text::newGroup).limit(3).toList();
      for (int i = 0; i < 40; i++) {
        int group = random.nextInt(3);
        String more = i + "é😀".repeat(random.nextInt(3));
        groups.get(group).append(more);
        expected[group] += more;
      }
      text.writeTo(out);
    }
    assertThat(out).hasToString(String.join("", expected));
    assertThat(directory).isEmptyDirectory();
    Files.delete(directory);
  }
}
