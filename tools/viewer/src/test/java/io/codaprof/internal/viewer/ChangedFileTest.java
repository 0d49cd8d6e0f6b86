package io.codaprof.internal.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.finalization.RunMarker;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.viewer.Routes.Answer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangedFileTest {
  @TempDir Path directory;
  private Path profile;
  private Path trace;
  private Path next;
  private Readings readings;
  private Routes routes;
  private String page;

  @BeforeEach
  void serve() throws IOException {
    profile = run(5).write(directory.resolve("profile.cubex"));
    Files.setLastModifiedTime(profile, FileTime.fromMillis(1_000_000));
    next = run(7).write(directory.resolve("next.cubex"));
    trace = Files.createDirectory(directory.resolve("trace-one"));
    Files.writeString(trace.resolve("0.codalog"), "a log");
    Server.Opener opener = () -> Subject.undiagnosed(CubeFile.open(profile));
    readings = new Readings(opener.open(), opener);
    routes = new Routes("test");
    routes.show(readings);
    page = load();
  }

  @AfterEach
  void close() throws IOException {
    readings.current().subject().closeFiles();
  }

  @Test
  void aProfileThatALaterRunLeftInPlaceSaysSo() throws IOException {
    try (CubeFile file = CubeFile.open(profile)) {
      assertThat(RunJson.of(file, "A").warnings()).isEmpty();
      RunMarker.write(directory, "two");
      assertThat(RunJson.of(file, "A").warnings())
          .singleElement()
          .asString()
          .startsWith("A is of an earlier run");
    }
  }

  private static SmallRun run(double seconds) {
    return new SmallRun(1).call("solve", seconds).with(Attributes.RUN_ID, "one");
  }

  private Answer ask(String route, String reading) {
    byte[] solve = "{\"inclusive\":[],\"exclusive\":[1]}".getBytes(UTF_8);
    return routes.answer(route, reading, new ByteArrayInputStream(solve));
  }

  private String load() {
    return ask("model", null).headers().get(Routes.READING);
  }

  private String text(String route) {
    return new String(ask(route, page).body(), UTF_8);
  }

  private void assertSolveTakes(double seconds, String reading) {
    assertThat(ask("locations/0", reading).body())
        .isEqualTo(MetricValues.bytes(new double[] {seconds}));
  }

  private void assertFrozen() {
    for (String route : List.of("locations/0", "totals/0", "diagnosis", "timeline/status")) {
      assertThat(ask(route, page).status()).as(route).isEqualTo(409);
    }
    assertThat(text("change")).contains("\"frozen\":true", "\"offered\":true");
  }

  @Test
  void anUnchangedFileIsReadOnceAndItsFindingsComeLater() {
    assertThat(text("change")).isEqualTo("{}");
    assertThat(load()).isEqualTo(page);
    assertThat(text("model")).contains("\"findings\":[]", "\"saved\":1000000");
    assertThat(text("diagnosis")).contains("solve");
  }

  @Test
  void aRerunLeavesTheOldRunUsableUntilTheNewOneIsOpened() throws IOException {
    Files.move(profile, directory.resolve("earlier.cubex"));
    assertThat(text("change")).contains("moved or deleted", "\"offered\":false");
    assertThat(load()).isEqualTo(page);

    Files.move(next, profile);
    assertThat(text("change")).contains("was replaced", "\"frozen\":false", "\"offered\":true");
    assertSolveTakes(5, page);

    assertSolveTakes(7, load());
    assertFrozen();
  }

  @Test
  void aCopyOverItGivesTheOldPageNoMoreValues() throws IOException {
    assertThat(Files.size(next)).isEqualTo(Files.size(profile));
    Files.write(profile, Files.readAllBytes(next));
    assertFrozen();
    assertSolveTakes(7, load());
  }

  @Test
  void soDoesACopyOverItUnderAnotherName() throws IOException {
    Path moved = Files.move(profile, directory.resolve("earlier.cubex"));
    Files.write(moved, Files.readAllBytes(next));
    assertFrozen();
  }

  @Test
  void aHalfWrittenFileIsRefusedUntilItIsWhole() throws IOException {
    Files.write(profile, new byte[0]);
    assertFrozen();
    assertThat(text("model")).contains("is empty");
    Files.write(profile, Files.readAllBytes(next));
    assertSolveTakes(7, load());
  }

  @Test
  void aReplacementThatCannotBeReadLeavesTheOldRun() throws IOException {
    Files.move(Files.writeString(next, "no profile"), profile, REPLACE_EXISTING);
    assertSolveTakes(5, load());
    assertThat(text("change")).contains("could not be opened");
  }

  @Test
  void aNewAnalysisOrTraceIsOffered() throws IOException {
    Files.copy(next, trace.resolve("analysis.cubex"));
    assertThat(text("change")).contains("analysis.cubex is newer", "\"offered\":true");
    assertThat(ask("timeline/status", page).status()).isEqualTo(200);

    Files.writeString(trace.resolve("0.codalog"), "new");
    assertThat(text("change")).contains("trace has changed");
    assertThat(ask("timeline/status", page).status()).isEqualTo(409);
    assertSolveTakes(5, page);
  }
}
