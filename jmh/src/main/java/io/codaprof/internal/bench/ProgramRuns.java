package io.codaprof.internal.bench;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.profile.RunCourse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Records runs of a listed program with default settings, and reads what they measured.
 *
 * @param folder where the list is
 * @param results where the runs are kept
 */
record ProgramRuns(Checkout checkout, Path folder, ListedProgram program, Path results) {
  static final String TIME = "time";
  static final String CPU_TIME = "cpu_time";

  /** Returns the experiment directory, which lies in the folder of the series. */
  Path profile(String series, int ranks, int size, int repetition)
      throws IOException, InterruptedException {
    Path out =
        results.resolve(series).resolve("run.p%s.n%s.r%s".formatted(ranks, size, repetition));
    return launch(List.of(), List.of(), ranks, size, out);
  }

  Path traceOnOneCore(int size) throws IOException, InterruptedException {
    // A container may not have core 0.
    String core =
        Files.readString(Path.of("/proc/self/status"))
            .replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\d+).*", "$1");
    List<String> pinned = List.of("taskset", "--cpu-list", core);
    return launch(pinned, List.of("--trace"), program.ranks(), size, results.resolve("traced"));
  }

  private Path launch(List<String> pinning, List<String> options, int ranks, int size, Path out)
      throws IOException, InterruptedException {
    List<String> wrapper = new ArrayList<>(pinning);
    wrapper.addAll(program.inDirectory(folder));
    List<String> words = new ArrayList<>(List.of("run", "-o", out.toString()));
    words.addAll(options);
    words.addAll(program.words(folder, ranks, size));
    String output = checkout.coda(wrapper, words).output();
    Files.writeString(out.resolve("output.txt"), output);
    if (!output.contains(program.prints())) {
      throw new IOException("%s did not print '%s'".formatted(out, program.prints()));
    }
    return out;
  }

  /** The mean rank's whole run: the time of its initial thread, or the CPU time of all threads. */
  static double total(Path run, String metric) throws IOException {
    try (CubeFile cube = CubeFile.open(run)) {
      Metric wanted = cube.metric(metric).orElseThrow();
      Set<Integer> beside = new HashSet<>();
      double sum = 0;
      for (CallPath path : Trees.preOrder(cube.roots())) {
        boolean otherThread =
            SpecialRegions.isThreads(path.region())
                || SpecialRegions.isAsync(path.region())
                || path.parent().filter(caller -> beside.contains(caller.id())).isPresent();
        if (otherThread && metric.equals(TIME)) {
          beside.add(path.id());
        } else {
          sum += Arrays.stream(cube.exclusive(wanted, path)).sum();
        }
      }
      return sum / cube.groups().size();
    }
  }

  /** The seconds from the end of {@code MPI.Init} until all ranks have come to finalize. */
  static double span(Path run) throws IOException {
    try (CubeFile cube = CubeFile.open(run)) {
      return cube.groups().stream()
          .map(group -> group.attributes().getOrDefault(RunCourse.ATTRIBUTE, ""))
          .flatMap(text -> RunCourse.decode(text).stream())
          .mapToDouble(RunCourse::seconds)
          .max()
          .orElseThrow(() -> new IOException(run + " has no course"));
    }
  }
}
