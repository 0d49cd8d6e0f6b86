package io.codaprof.internal.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.viewer.SourceFolder.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceFolderTest {
  private static final String CODE = "package a.b;\nclass Solver {}\n";

  @TempDir Path temp;

  private Path write(String path, String text) throws IOException {
    Path file = temp.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private SourceFolder naming(String name) throws IOException {
    return new SourceFolder(Files.createDirectories(temp.resolve("in")), Set.of(name), Instant.MAX);
  }

  private SourceFile read(String name) throws IOException {
    return naming(name).read(name);
  }

  @ParameterizedTest
  @CsvSource({
    "a/b/Solver.java, a/b/Solver.java",
    "a/b/Solver.java, module/src/main/java/a/b/Solver.java",
    "a/b/Solver.java, Solver.java",
    "/elsewhere/src/a/b/Solver.java, a/b/Solver.java",
    "/elsewhere/src/sweep.cpp, kernels/sweep.cpp"
  })
  void findsAFileWhereverItsProjectKeepsIt(String name, String place) throws IOException {
    write("in/" + place, "\uFEFF" + CODE);
    assertThat(read(name)).isEqualTo(new SourceFile(CODE, place, false, null, false));
  }

  @Test
  void takesNoNamesakeFromAnotherPackage() throws IOException {
    write("in/a/b/Solver.java", CODE);
    assertThat(read("c/b/Solver.java").absent()).isTrue();
    assertThat(read("Solver.java").absent()).isTrue();
  }

  @Test
  void prefersTheSourceToABuildsCopyButDoesNotGuessBetweenVersions() throws IOException {
    write("in/v1/a/b/Solver.java", CODE);
    write("in/target/a/b/Solver.java", CODE + "// copy");
    assertThat(read("a/b/Solver.java").text()).isEqualTo(CODE);
    write("in/v2/a/b/Solver.java", CODE + "// changed");
    assertThat(read("a/b/Solver.java").problem()).contains("v1/", "v2/");
  }

  @Test
  void givesOnlySourcesThatTheProfileNames() throws IOException {
    write("in/a/b/Solver.java", CODE);
    write("in/settings.xml", "private");
    write("in/.hidden/main.c", "private");
    assertThat(naming("Other.java").read("a/b/Solver.java").text()).isNull();
    assertThat(read("settings.xml").text()).isNull();
    assertThat(read(".hidden/main.c").text()).isNull();
  }

  @Test
  void staysInsideTheFolder() throws IOException {
    Path outside = write("out/main.c", "private");
    Path settings = write("in/settings.xml", "private");
    assertThat(read("../out/main.c").text()).isNull();
    assertThat(read(outside.toString()).text()).isNull();
    Files.createSymbolicLink(temp.resolve("in/folder"), outside.getParent());
    Files.createSymbolicLink(temp.resolve("in/main.c"), outside);
    Files.createSymbolicLink(temp.resolve("in/other.c"), settings);
    assertThat(read("folder/main.c").text()).isNull();
    assertThat(read("main.c").text()).isNull();
    assertThat(read("other.c").text()).isNull();
  }

  @Test
  void noticesALinkThatTookAFilesPlace() throws IOException {
    Path file = write("in/main.c", "public");
    SourceFolder folder = naming("main.c");
    assertThat(folder.read("main.c").text()).isEqualTo("public");
    Files.delete(file);
    Files.createSymbolicLink(file, write("out/main.c", "private"));
    assertThat(folder.read("main.c").text()).isNull();
  }

  @Test
  void refusesWhatIsTooLargeOrNoText() throws IOException {
    write("in/large.c", "x".repeat((SourceFolder.LIMIT_MIB << 20) + 1));
    write("in/binary.c", "a\0b");
    assertThat(read("large.c").problem()).contains("larger than 1 MiB");
    assertThat(read("binary.c").problem()).contains("not text");
  }
}
