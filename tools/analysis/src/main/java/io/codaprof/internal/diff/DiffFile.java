package io.codaprof.internal.diff;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeParameter;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.diff.Comparison.Side;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes B minus A as a CUBE file: rank by rank if both have the same ranks, else as one column.
 */
public final class DiffFile {
  private final Comparison comparison;
  private final boolean byRank;
  private final LocationMatch locations;

  /** 1 if a root of our own holds several roots and shifts all ids, else 0. */
  private final int addedRoots;

  private final CubeDefinitions definitions = new CubeDefinitions();

  public DiffFile(Comparison comparison) {
    this.comparison = comparison;
    byRank =
        !comparison.perRank
            && Arrays.equals(comparison.a.ranks, comparison.b.ranks)
            && hasOnlyRanks(comparison.a)
            && hasOnlyRanks(comparison.b);
    String all = comparison.perRank ? "mean of all ranks" : "all ranks";
    locations =
        byRank
            ? LocationMatch.byRank(comparison.a.ranks)
            : LocationMatch.total(all, comparison.basis());
    addedRoots = comparison.match.roots().size() == 1 ? 0 : 1;
    definitions.attribute(Attributes.FORMAT, "1");
    definitions.attribute("Coda::diff.a", comparison.a.file.path().toString());
    definitions.attribute("Coda::diff.b", comparison.b.file.path().toString());
    definitions.attribute("Coda::diff.basis", comparison.perRank ? "per_rank" : "sum");
    markIfPartial("a", comparison.a);
    markIfPartial("b", comparison.b);
    Predicted.machines(comparison.a.file, comparison.b.file)
        .ifPresent(names -> definitions.attribute(Predicted.MACHINE, names));
    defineMetric(comparison.metric, comparison.title() + " difference", "sec");
    if (comparison.hasVisits) {
      defineMetric(Comparison.VISITS, "Visits difference", "occ");
    }
    defineCallTree();
  }

  public void write(Path target, Progress progress, CubeWriter.Option... options)
      throws IOException {
    try (CubeWriter writer = CubeWriter.create(target, definitions, locations.columns(), options)) {
      writeRows(writer.beginMetric(0), comparison.metric, progress);
      if (comparison.hasVisits) {
        writeRows(writer.beginMetric(1), Comparison.VISITS, progress);
      }
      SystemTreeWriter system = writer.beginSystemTree();
      system.beginNode("B - A", "machine");
      for (int column = 0; column < locations.columns(); column++) {
        LocationMatch.Sum sum = locations.sums().get(column);
        system.beginGroup(sum.name(), sum.rank(), Map.of());
        system.location(column, "all threads", 0, Map.of());
        system.end();
      }
      system.end();
      writer.commit();
    }
  }

  private void markIfPartial(String name, Side side) {
    if (Partial.is(side.file)) {
      definitions.attribute(Attributes.PARTIAL, "true");
      String missing = side.file.attributes().get(Attributes.MISSING_RANKS);
      if (missing != null) {
        definitions.attribute("Coda::diff." + name + ".missing_ranks", missing);
      }
    }
  }

  private static boolean hasOnlyRanks(Side side) {
    return side.ranks.length > 0
        && side.ranks[0] >= 0
        && side.ranks.length == side.rankCount
        && side.ranks.length == side.file.groups().size();
  }

  private boolean isIntegral(String metric) {
    return metric.equals(Comparison.VISITS) && !comparison.perRank;
  }

  private void defineMetric(String name, String displayName, String unit) {
    definitions.addMetric(
        new CubeMetric(
            name + "_diff",
            displayName,
            isIntegral(name) ? ValueType.INT64 : ValueType.DOUBLE,
            RowOrder.EXCLUSIVE,
            unit,
            "B minus A, as " + comparison.basis()));
  }

  private void defineCallTree() {
    int top = CubeDefinitions.NO_PARENT;
    if (addedRoots > 0) {
      RegionDef root = RegionDef.ROOT;
      int region = definitions.addRegion(CubeRegion.of(root.name(), root.paradigm(), root.role()));
      top = definitions.addCallPath(top, region);
    }
    Map<CubeRegion, Integer> regions = new HashMap<>();
    for (MatchedPath node : comparison.match.paths()) {
      CallPath path = node.representative();
      List<CubeParameter> parameters = new ArrayList<>();
      path.parameters()
          .forEach(
              (key, value) ->
                  parameters.add(
                      new CubeParameter(key, value, value.matches("0|-?[1-9][0-9]{0,17}"))));
      definitions.addCallPath(
          node.parent().map(parent -> parent.index() + addedRoots).orElse(top),
          regions.computeIfAbsent(region(node), definitions::addRegion),
          parameters);
    }
  }

  private static CubeRegion region(MatchedPath node) {
    CodeRegion region = node.representative().region();

    return new CubeRegion(
        region.name(),
        region.mangledName().isEmpty() ? region.name() : region.mangledName(),
        region.paradigm().isEmpty() ? "unknown" : region.paradigm(),
        region.role().isEmpty() ? "unknown" : region.role(),
        region.sourceFile(),
        region.beginLine(),
        region.endLine(),
        node.regionAttributes());
  }

  private void writeRows(MetricWriter out, String metric, Progress progress) throws IOException {
    int[] order = definitions.callPaths(RowOrder.EXCLUSIVE);
    Source before = new Source(comparison.a, metric);
    Source after = new Source(comparison.b, metric);
    for (int done = 0; done < order.length; done++) {
      double[] row = new double[locations.columns()];
      if (order[done] >= addedRoots) {
        MatchedPath node = comparison.match.paths().get(order[done] - addedRoots);
        // The difference of two lower bounds tells nothing.
        if (!metric.equals(Comparison.VISITS) || !node.hasInexactVisits()) {
          double[] a = before.row(node);
          double[] b = after.row(node);
          Arrays.setAll(row, column -> b[column] - a[column]);
        }
      }
      if (isIntegral(metric)) {
        out.writeLongs(Arrays.stream(row).mapToLong(Math::round).toArray());
      } else {
        out.writeDoubles(row);
      }
      progress.at(done + 1, order.length);
    }
    out.end();
  }

  /** One side's values of one metric, in the columns of the new file. */
  private final class Source {

    private final CubeFile file;
    private final Metric metric;
    private final double[] sums;
    private final List<List<CallPath>> paths;
    private final int[] columnOfLocation;

    Source(Side side, String name) throws IOException {
      file = side.file;
      metric = PathSums.summable(side.file, name);
      Changes changes = comparison.changes;
      boolean isTime = name.equals(comparison.metric);
      sums = !isTime ? side.visits : side == comparison.a ? changes.before : changes.after;
      paths =
          isTime
              ? side.timed(node -> changes.countsFor[node])
              : comparison.match.paths().stream().map(side.paths).toList();
      columnOfLocation = locations.columnsOf(side.file);
    }

    double[] row(MatchedPath node) throws IOException {
      if (!byRank) {
        return new double[] {sums[node.index()]};
      }
      double[] row = new double[locations.columns()];
      for (CallPath path : paths.get(node.index())) {
        double[] cells = RowAccess.exclusive(file, metric, path);
        for (int location = 0; location < cells.length; location++) {
          row[columnOfLocation[location]] += cells[location];
        }
      }
      return row;
    }
  }
}
