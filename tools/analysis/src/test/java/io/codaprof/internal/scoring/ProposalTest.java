package io.codaprof.internal.scoring;

import static io.codaprof.internal.diff.TestProfile.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.diff.TestProfile;
import io.codaprof.internal.filter.CodeSelection;
import io.codaprof.internal.filter.FilterException;
import io.codaprof.internal.filter.FilterFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("NullAway.Init")
class ProposalTest {
  private static final long HOT = 1_000_000;

  @TempDir Path directory;
  private final TestProfile profile = new TestProfile();
  private final StringBuilder text = new StringBuilder();

  /** The names of the profile that Coda's parser excludes by the proposed file. */
  private List<String> excluded() throws IOException, FilterException {
    try (CubeFile file = profile.open(directory, 1)) {
      new FilterText(new Proposal(file, new Proposal.Criteria(10_000, 4e-6, 75e-9), Progress.NONE))
          .write(text);
      FilterFile filter =
          FilterFile.read(Files.writeString(directory.resolve("f"), text).toString());
      CodeSelection selection = new CodeSelection(filter, List.of(), List.of(), List.of());
      return file.callPaths().stream()
          .map(path -> path.region().name())
          .distinct()
          .filter(name -> selection.ofRegion(name, "").isExcluded())
          .toList();
    }
  }

  @Test
  void onlyHotShortCodeOfTheProgramGoes() throws IOException, FilterException {
    int main = profile.add(ROOT, "main", 1, 1);
    profile.add(profile.add(main, "dot", 0.1, HOT), "shared", 1, 1);
    profile.add(main, "shared", 1, 1);
    profile.add(main, "rare", 0, 5);
    profile.add(profile.add(main, "wrapper", 0.1, HOT), "long", 50, HOT);
    profile.add(main, CubeRegion.of("MPI_Test", "mpi", "function"), 0.1, HOT);
    profile.add(main, CubeRegion.of("Lock.lock", "compiler", "thread wait"), 0.1, HOT);
    profile.add(main, CubeRegion.of("Reader.read", "io", "file io"), 0.1, HOT);
    profile.add(main, CubeRegion.of("COLLAPSE", "measurement", "artificial"), 0.1, HOT);
    int threads = profile.add(ROOT, CubeRegion.of("THREADS", "measurement", "artificial"), 0, HOT);
    profile.add(threads, "task", 0.1, HOT);

    assertThat(excluded()).containsExactly("dot");
    assertThat(text)
        .contains("1,000,000 of", "2 of 14", "about 0.075 s", "75 ns", "its time: task");
  }

  @Test
  void aRecursionCountsOnce() throws IOException, FilterException {
    int at = ROOT;
    for (int depth = 0; depth < 20; depth++) {
      at = profile.add(at, "descend", 0.003, 1000);
    }
    assertThat(excluded()).containsExactly("descend");
  }

  @Test
  void aThrottledRegionGoesUnlessItIsLongElsewhere() throws IOException, FilterException {
    profile.add(ROOT, TestProfile.throttled("tiny"), 0.1, 8192);
    profile.add(ROOT, TestProfile.throttled("mixed"), 10, 20_000);
    assertThat(excluded()).containsExactly("tiny");
    assertThat(text).contains("throttled; at least 8,192 visits");
  }

  @Test
  void anEmptyProposalIsAValidFile() throws IOException, FilterException {
    assertThat(excluded()).isEmpty();
    assertThat(text).contains("Nothing to exclude");
  }

  @Test
  void awkwardNamesExcludeOnlyThemselves() throws IOException, FilterException {
    Set<String> hot = new TreeSet<>(Set.of("*", "INCLUDE", "MANGLED", "G.f(int, double[])"));
    Random random = new Random(4);
    String alphabet = "a*?[]!\\# \u00a0é$-";
    for (int i = 0; i < 300; i++) {
      StringBuilder name = new StringBuilder("x");
      random.ints(3, 0, alphabet.length()).forEach(at -> name.append(alphabet.charAt(at)));
      hot.add(name + "y");
    }
    hot.forEach(name -> profile.add(ROOT, name, 0.1, HOT));
    List.of("xbbby", "xaby", "G.f(int)").forEach(name -> profile.add(ROOT, name, 1, 1));
    assertThat(excluded()).containsExactlyInAnyOrderElementsOf(hot);
  }

  @Test
  void aMethodInWhichSamplingFoundMuchTimeStays() throws IOException, FilterException {
    int main = profile.add(ROOT, "main", 1, 1);
    profile.add(main, TestProfile.throttled("late(int)"), 0.001, 10_000);
    profile.inferred(profile.inferred(main, "late", 0.01), "sort", 3);
    profile.add(main, TestProfile.throttled("dot"), 0.001, 10_000);
    profile.inferred(main, "dot", 0.02);

    assertThat(excluded()).containsExactly("dot");
    assertThat(text).contains("sampling found about 3.010 s in it: late(int)");
  }
}
