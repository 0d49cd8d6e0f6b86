package io.codaprof.internal.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What default settings add to the whole {@code coda run} of other people's programs. */
final class OutsideCost {
  private static final double TARGET_RATIO = 1.12;

  private OutsideCost() {}

  static void run(Checkout ours, @Nullable Checkout theirs, Path folder, boolean quick)
      throws Exception {
    List<ListedProgram> programs = ListedProgram.in(folder);
    OverheadTable table = new OverheadTable(ours, theirs, quick ? 3 : 5);
    table.printHeader();
    for (ListedProgram program : programs) {
      table.printRow(
          program.name(), null, (checkout, options) -> seconds(checkout, options, program, folder));
    }
    table.printMean(TARGET_RATIO);
  }

  private static double seconds(
      Checkout checkout, List<String> options, ListedProgram program, Path folder)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("run", "-o", checkout.scratch().toString()));
    words.addAll(options);
    words.addAll(program.words(folder, program.ranks(), program.middleSize()));
    Checkout.Run run = checkout.coda(program.inDirectory(folder), words);
    if (!run.output().contains(program.prints())) {
      throw new IOException(
          "%s did not print '%s':%n%s".formatted(program.name(), program.prints(), run.output()));
    }
    return run.seconds();
  }
}
