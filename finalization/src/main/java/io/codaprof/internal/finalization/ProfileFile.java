package io.codaprof.internal.finalization;

import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.systemtree.SystemTree;
import io.codaprof.internal.systemtree.SystemTreeVisitor;
import io.codaprof.internal.unification.ChunkedOutput;
import io.codaprof.internal.unification.Collation;
import io.codaprof.internal.unification.Definitions;
import io.codaprof.internal.unification.Failure;
import io.codaprof.internal.unification.Neighbours;
import io.codaprof.internal.unification.ProcessLabels;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Streams the collated values and the system tree into the CUBE file, at the root. */
final class ProfileFile {
  private static final int CHUNK_BYTES = 256 << 10;

  private ProfileFile() {}

  /** Returns the size of the file, once it is in place. */
  static long write(
      ProfileTarget output,
      Neighbours links,
      Collation collation,
      SystemTree system,
      LabelSpool labels)
      throws IOException {
    Definitions definitions = collation.definitions();
    int locations = Math.toIntExact(definitions.locations());
    DocumentOrder order = DocumentOrder.of(system);
    CubeWriter.Option[] options =
        output.compress()
            ? new CubeWriter.Option[] {CubeWriter.Option.COMPRESS}
            : new CubeWriter.Option[0];
    try (CubeWriter writer =
        CubeWriter.create(
            output.file(), FileDefinitions.of(definitions, output), locations, options)) {
      for (int metric = 0; metric < definitions.metrics().size(); metric++) {
        int[] rows = definitions.storedRows(metric);
        checkCells(rows.length, locations);
        int cellBytes = ValueType.of(definitions.metrics().get(metric).kind()).bytes();
        Values values =
            new Values(writer.beginMetric(metric, rows), order, locations, cellBytes, links);
        collation.writeStoredRows(metric, values);
        values.finish();
      }
      collation.expectEnd();
      system.walk(new Places(writer.beginSystemTree(), order, labels, links));
      return new BackgroundSync(writer).await(links);
    }
  }

  private static void checkCells(int rows, int locations) throws Failure {
    if ((long) rows * locations > CubeWriter.MAX_CELLS) {
      throw new Failure(
          "rank 0 cannot write "
              + rows
              + " call paths for "
              + locations
              + " locations: CUBE readers address at most "
              + CubeWriter.MAX_CELLS
              + " cells. Record less with a filter or CODA_AGGREGATION=sum.");
    }
  }

  private static String name(int rank, Map<String, String> attributes) {
    String summed = attributes.getOrDefault(Attributes.PROCESSES, "1");
    return summed.equals("1")
        ? "MPI Rank " + rank
        : "Sum of " + summed + " ranks of cluster " + attributes.get(Attributes.CLUSTER);
  }

  private static final class Values extends ChunkedOutput {
    private final MetricWriter writer;
    private final DocumentOrder order;
    private final int cellBytes;
    private final Neighbours links;

    /** The row that is arriving. Empty if the cells need no reordering. */
    private final byte[] row;

    private int filled;

    Values(
        MetricWriter writer, DocumentOrder order, int locations, int cellBytes, Neighbours links) {
      super(0, CHUNK_BYTES);
      this.order = order;
      this.cellBytes = cellBytes;
      row = new byte[order.followsRanks() ? 0 : Math.multiplyExact(locations, cellBytes)];
      this.writer = writer;
      this.links = links;
    }

    @Override
    protected void drain(byte[] chunk, int length, boolean last) throws IOException {
      if (order.followsRanks()) {
        writer.write(chunk, 0, length);
      } else {
        reorder(chunk, length);
      }
      if (last) {
        writer.end();
      }
      links.keepAlive();
    }

    private void reorder(byte[] chunk, int length) throws IOException {
      for (int done = 0; done < length; ) {
        int piece = Math.min(length - done, row.length - filled);
        System.arraycopy(chunk, done, row, filled, piece);
        done += piece;
        filled += piece;
        if (filled == row.length) {
          order.writeRow(row, cellBytes, writer);
          filled = 0;
        }
      }
    }
  }

  private static final class Places implements SystemTreeVisitor {
    private final SystemTreeWriter writer;
    private final LabelSpool spool;
    private final DocumentOrder order;
    private final Neighbours links;
    private int nodes;
    private int nextLocation;
    private boolean inNodeOfProcesses;

    Places(SystemTreeWriter writer, DocumentOrder order, LabelSpool spool, Neighbours links) {
      this.order = order;
      this.writer = writer;
      this.spool = spool;
      this.links = links;
    }

    @Override
    public void enterNode(String className, String name) throws IOException {
      if (inNodeOfProcesses) {
        writer.end();
      }
      writer.beginNode(name, className);
      // CubeLib would visit a node's own processes in another order than the document has them.
      inNodeOfProcesses = order.isMixed(nodes++);
      if (inNodeOfProcesses) {
        writer.beginNode(name, "processes");
      }
    }

    @Override
    public void process(int rank, int locations, long firstLocationId) throws IOException {
      ProcessLabels process = spool.processOf(firstLocationId);
      List<ProcessLabels.Label> labels = process.locations();
      if (process.rank() != rank || labels.size() != locations) {
        throw Failure.inconsistent("the labels of rank " + rank + " do not fit its place");
      }
      writer.beginGroup(name(rank, process.attributes()), rank, process.attributes());
      for (int i = 0; i < locations; i++) {
        ProcessLabels.Label label = labels.get(i);
        writer.location(nextLocation++, label.name(), i, label.attributes());
      }
      writer.end();
      links.keepAlive();
    }

    @Override
    public void leaveNode() throws IOException {
      writer.end();
    }
  }
}
