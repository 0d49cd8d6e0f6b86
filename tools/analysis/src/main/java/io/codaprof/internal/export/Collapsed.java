package io.codaprof.internal.export;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.output.Table;
import java.io.IOException;
import java.io.Writer;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Collapsed stacks: {@code main;solve 42}. The format has no escapes and only whole numbers. */
public final class Collapsed {
  /** Tools take a second number at the end of a line for the count of a differential graph. */
  private static final Pattern BLANK_BEFORE_NUMBER = Pattern.compile(" (?=\\d+(\\.\\d*)? *$)");

  private Collapsed() {}

  public static void write(Stacks stacks, Writer out) throws IOException {
    String[] names =
        stacks.file.callPaths().stream()
            .map(stacks::label)
            .map(Collapsed::frame)
            .toArray(String[]::new);
    double scale = stacks.isSeconds() ? 1e9 : 1;
    for (CallPath path : stacks.paths()) {
      long count = Math.round(stacks.weight(path) * scale);
      if (count > 0) {
        StringJoiner line = new StringJoiner(";", "", " " + count + "\n");
        Stacks.frames(path).forEach(frame -> line.add(names[frame.id()]));
        out.write(line.toString());
      }
    }
  }

  private static String frame(String label) {
    String name = Table.plain(label).replace(';', '；');
    return name.isBlank() ? "(unnamed)" : BLANK_BEFORE_NUMBER.matcher(name).replaceAll("␣");
  }
}
