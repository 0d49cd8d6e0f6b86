package io.codaprof.internal.cli.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MachinesFileTest {
  @TempDir Path directory;

  private List<String> read(String text, String charset) throws IOException {
    return MachinesFile.read(
        Files.writeString(directory.resolve("machines"), text, Charset.forName(charset)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAFileAsEditorsSaveIt(String charset) throws IOException {
    String text = "\uFEFFn1\r\n\r\n# büro\r\n\tn1 # twice\rme@10.0.0.2\u00A0\nfd00::3";

    assertThat(read(text, charset)).containsExactly("n1", "n1", "me@10.0.0.2", "fd00::3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"n2:4", "n2 slots=4", "n2,n3", "n[2-3]", "-v", "n2;"})
  void namesALineThatIsNoHost(String line) {
    assertThatThrownBy(() -> read("n1\n" + line, "UTF-8"))
        .hasMessageContaining("line 2: '" + line + "' is not a host");
  }

  @Test
  void refusesWhatIsNoListOfHosts() {
    assertThatThrownBy(() -> read("# none\n", "UTF-8")).hasMessageContaining("names no host");
    assertThatThrownBy(() -> read("n1\n", "UTF-16LE")).hasMessageContaining("Save it as UTF-8");
    assertThatThrownBy(() -> read("n1\n".repeat(400_000), "UTF-8")).hasMessageContaining("1 MiB");
  }
}
