package io.codaprof.internal.cube;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Document;

/** Small definitions to write, and just enough of a reader to look inside a file. */
final class Fixtures {
  /** A tree on which pre-order, inclusive order, breadth-first order and id order all differ. */
  static final int[] PARENTS = {-1, 0, 0, 2, 1, 4, 1};

  static final String[] NAMES = {"main", "a", "e", "f", "b", "c", "d"};

  static final CubeMetric VISITS =
      CubeMetric.of("visits", ValueType.UINT64, RowOrder.EXCLUSIVE, "occ");
  static final CubeMetric TIME = CubeMetric.of("time", ValueType.DOUBLE, RowOrder.INCLUSIVE, "sec");
  static final CubeMetric STATS =
      CubeMetric.of("time_stats", ValueType.TAU_ATOMIC, RowOrder.EXCLUSIVE, "sec");

  private Fixtures() {}

  static CubeDefinitions lopsided(CubeMetric... metrics) {
    return tree(PARENTS, NAMES, metrics);
  }

  static CubeDefinitions tree(int[] parents, String[] names, CubeMetric... metrics) {
    CubeDefinitions definitions = new CubeDefinitions();
    Arrays.stream(metrics).forEach(definitions::addMetric);
    for (int id = 0; id < parents.length; id++) {
      definitions.addCallPath(
          parents[id], definitions.addRegion(CubeRegion.of(names[id], "user", "function")));
    }
    return definitions;
  }

  /** A call path as the checker prints it. */
  static String path(int[] parents, String[] names, int id) {
    return id == 0 ? names[0] : path(parents, names, parents[id]) + " > " + names[id];
  }

  /** One process with the threads t0, t1 and so on. */
  static void oneProcess(CubeWriter writer, int threads) throws IOException {
    SystemTreeWriter system = writer.beginSystemTree();
    system.beginNode("host", "machine");
    system.beginGroup("rank 0", 0, Map.of());
    for (int id = 0; id < threads; id++) {
      system.location(id, "t" + id, id, Map.of());
    }
    system.end();
    system.end();
  }

  /** The members of an archive without pax headers. */
  static Map<String, byte[]> members(Path file) throws IOException {
    byte[] tar = Files.readAllBytes(file);
    Map<String, byte[]> members = new LinkedHashMap<>();
    for (int at = 0; tar[at] != 0; ) {
      int size = Integer.parseInt(field(tar, at + 124, 12), 8);
      members.put(field(tar, at, 100), Arrays.copyOfRange(tar, at + 512, at + 512 + size));
      at += 512 + (size + 511) / 512 * 512;
    }
    return members;
  }

  static String field(byte[] bytes, int at, int length) {
    return new String(bytes, at, length, StandardCharsets.US_ASCII).replace("\0", "");
  }

  static Document xml(byte[] bytes) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(bytes));
  }
}
