package io.codaprof.internal.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.viewer.FileJson.FindingInfo;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindingEvidenceTest {
  @TempDir Path directory;

  @Test
  void aNameIsNotTakenForARemedy() throws IOException {
    FindingInfo found = finding(new SmallRun(1).call("Send", 5), "costliest_region");

    assertThat(found.facts()).startsWith("Send costs most");
    assertThat(found.remedy()).isEmpty();
    assertThat(found.difference()).isNull();
  }

  @Test
  void aNameWithAFullStopStaysAmongTheFacts() throws IOException {
    FindingInfo found = finding(new SmallRun(1).call("1. Send rows", 5), "costliest_region");

    assertThat(found.facts()).startsWith("1. Send rows costs most");
    assertThat(found.remedy()).isEmpty();
  }

  @Test
  void theRemedyIsSetApart() throws IOException {
    FindingInfo found = finding(new SmallRun(1).call("MPI_Init", 5), "startup");

    assertThat(found.facts()).endsWith("of the wall time.");
    assertThat(found.remedy()).endsWith("profile a longer run.");
    assertThat(found.text()).isEqualTo(found.facts() + " " + found.remedy());
  }

  @Test
  void waitingWithoutACausePromisesNoSavingAndSelectsAllItsCalls() throws IOException {
    SmallRun run = new SmallRun(2).call("solve", 2).call("MPI_Recv", 5).call("MPI_Recv", 4);
    FindingInfo found = finding(run, "waiting");

    assertThat(found.saving()).isNull();
    assertThat(found.callPath()).isEqualTo(2);
    assertThat(found.otherPaths()).containsExactly(3);
  }

  @Test
  void oneCallPathThatStandsForManySaysSo() throws IOException {
    SmallRun run = new SmallRun(1);
    for (int path = 0; path < 70; path++) {
      run.call("solve", 1);
    }
    FindingInfo found = finding(run, "costliest_region");

    assertThat(found.otherPaths()).isEmpty();
    assertThat(found.difference()).contains("largest of 70 call paths");
  }

  private FindingInfo finding(SmallRun run, String kind) throws IOException {
    try (CubeFile file = CubeFile.open(run.write(directory.resolve("run.cubex")))) {
      return Diagnosis.of(file, Progress.NONE).findings().stream()
          .filter(each -> kind.equals(each.kind()))
          .findFirst()
          .orElseThrow();
    }
  }
}
