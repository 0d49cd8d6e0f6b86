package io.codaprof.internal.report.render;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.profile.RunCourse;
import io.codaprof.internal.profile.RunCourse.Bin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The course of the run: a line for each rank, or for those that differ most from the mean. */
final class CourseText {
  private record Line(LocationGroup group, RunCourse course) {}

  private record Cell(Line line, int index) {
    Bin bin() {
      return line.course.bins().get(index);
    }

    double time(int boundary) {
      return line.course.seconds() * (index + boundary) / line.course.bins().size();
    }
  }

  private final List<Line> all = new ArrayList<>();
  private final List<Line> shown;
  private final List<Bin> mean;
  private final long missing;

  CourseText(CubeFile file, int limit) throws CubeFileException {
    long without = 0;
    for (LocationGroup group : file.groups()) {
      RunCourse course =
          RunCourse.decode(group.attributes().getOrDefault(RunCourse.ATTRIBUTE, "")).orElse(null);
      if (course != null && (all.isEmpty() || course.bins().size() == width())) {
        all.add(new Line(group, course));
      } else {
        without += Processes.held(group);
      }
    }
    if (all.isEmpty()) {
      throw WaitSheet.lacks(file, "does not hold the course of its run");
    }
    missing = without;
    mean =
        IntStream.range(0, width())
            .mapToObj(
                at ->
                    new Bin(
                        mean(at, Bin::work),
                        mean(at, Bin::waiting),
                        mean(at, Bin::otherMpi),
                        mean(at, Bin::collections)))
            .toList();
    shown =
        all.stream()
            .sorted(Comparator.comparingDouble(line -> -distance(line)))
            .limit(limit)
            .sorted(Comparator.comparingInt(line -> line.group.rank()))
            .toList();
  }

  static boolean isIn(CubeFile file) {
    return file.groups().stream().anyMatch(it -> it.attributes().containsKey(RunCourse.ATTRIBUTE));
  }

  /** A row for each rank and part of the run. */
  Sheet<?> sheet() {
    return new Sheet<>("", cells(shown), cells(all))
        .field(
            "rank",
            cell -> Processes.isSum(cell.line.group) ? (Object) Double.NaN : cell.line.group.rank())
        .field("processes", cell -> Processes.held(cell.line.group))
        .field("start", cell -> cell.time(0))
        .field("end", cell -> cell.time(1))
        .field("work", cell -> cell.bin().work())
        .field("waiting", cell -> cell.bin().waiting())
        .field("other_mpi", cell -> cell.bin().otherMpi())
        .field("collections", cell -> cell.bin().collections());
  }

  List<String> lines(UnaryOperator<String> bold) {
    String end = NumberText.seconds(all.get(0).course.seconds());
    List<String> lines =
        new ArrayList<>(
            List.of("", bold.apply("The course of the run, on each rank's initial thread")));
    lines.add(
        "%14s 0%s%s   work"
            .formatted("", " ".repeat(Math.max(1, width() + 1 - end.length())), end));
    if (all.size() > 1) {
      lines.add(line("mean", mean));
    }
    shown.forEach(each -> lines.add(line(Processes.label(each.group), each.course.bins())));
    lines.add(
        "# work   + half work   . waiting for ranks   ~ other MPI   G a quarter or more in collections");
    lines.add("A blank was not measured. All shares are estimates from instants.");
    if (shown.size() < all.size()) {
      lines.add(
          "These differ most from the mean. %s; --top 0 shows all."
              .formatted(NumberText.count(all.size() - shown.size(), "more row")));
    }
    if (missing > 0) {
      lines.add("The file has no course for " + NumberText.count(missing, "rank") + ".");
    }
    return lines;
  }

  private static String line(String label, List<Bin> bins) {
    return "%14s |%s| %6s"
        .formatted(
            label,
            bins.stream().map(CourseText::mark).collect(Collectors.joining()),
            NumberText.percent(bins.stream().mapToDouble(Bin::work).average().orElse(0)));
  }

  private static String mark(Bin bin) {
    double measured = bin.work() + bin.waiting() + bin.otherMpi() + bin.collections();
    if (measured < 0.25) {
      return " ";
    }
    if (bin.collections() >= measured / 4) {
      return "G";
    }
    if (bin.work() >= measured / 3) {
      return bin.work() >= 0.75 * measured ? "#" : "+";
    }
    return bin.waiting() >= bin.otherMpi() ? "." : "~";
  }

  private List<Cell> cells(List<Line> lines) {
    return lines.stream()
        .flatMap(line -> IntStream.range(0, width()).mapToObj(at -> new Cell(line, at)))
        .toList();
  }

  private int width() {
    return all.get(0).course.bins().size();
  }

  private double mean(int at, ToDoubleFunction<Bin> share) {
    double sum = 0;
    double ranks = 0;
    for (Line line : all) {
      sum += Processes.held(line.group) * share.applyAsDouble(line.course.bins().get(at));
      ranks += Processes.held(line.group);
    }
    return sum / ranks;
  }

  private double distance(Line line) {
    return IntStream.range(0, width())
        .mapToDouble(at -> Math.pow(line.course.bins().get(at).work() - mean.get(at).work(), 2))
        .sum();
  }
}
