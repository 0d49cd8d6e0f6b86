package io.codaprof.internal.reader;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that a {@code cube} element defines. */
final class FileContents {
  final Map<String, String> attributes = new LinkedHashMap<>();
  final List<FileMetric> metrics = new ArrayList<>();
  final FileCallTree callTree = new FileCallTree();
  final FileSystemTree system = new FileSystemTree();
  private final Map<Integer, FileMetric> metricById = new HashMap<>();

  /** Reads a CUBE4 archive's definitions and indexes. */
  static FileContents ofArchive(Map<String, ByteRange> members) throws IOException {
    ByteRange anchor = members.get("anchor.xml");
    if (anchor == null) {
      throw new Unreadable("is truncated or not a CUBE file: the archive has no anchor.xml.");
    }
    FileContents definitions = new FileContents();
    try (InputStream in = anchor.content()) {
      definitions.read(new XmlCursor(in, Limits.ANCHOR_BYTES), null);
    }
    int[] exclusive = definitions.callTree.positions(false);
    int[] inclusive = definitions.callTree.positions(true);
    for (FileMetric metric : definitions.metrics) {
      if (metric.problem().isEmpty()) {
        int rowBytes = definitions.system.locations.size() * metric.cellType().bytes();
        metric.rows =
            MemberRows.open(
                members, metric.stem(), metric.storedInclusive ? inclusive : exclusive, rowBytes);
      }
    }
    return definitions;
  }

  /** Reads a CUBE3 document, and puts its rows into the spool. */
  static FileContents ofDocument(InputStream in, Storage spool) throws IOException {
    FileContents definitions = new FileContents();
    definitions.read(new XmlCursor(in, Limits.INFLATED_BYTES), spool);
    return definitions;
  }

  private void read(XmlCursor xml, @Nullable Storage spool) throws IOException {
    if (!xml.nextChild() || !xml.name().equals("cube")) {
      throw Unreadable.foreign();
    }
    checkVersion(xml.attribute("version", ""), spool != null);
    Set<String> seen = new HashSet<>();
    while (xml.nextChild()) {
      String part = xml.name();
      if (!part.equals("attr") && (seen.contains("severity") || !seen.add(part))) {
        throw xml.damaged(Unreadable.quote(part) + " is out of place");
      }
      switch (part) {
        case "metrics" -> readMetrics(xml, spool != null);
        case "program" -> callTree.read(xml);
        case "system" -> system.read(xml);
        case "severity" -> readSeverity(xml, spool);
        default -> xml.attrOrSkip(attributes);
      }
    }
    // Reading to the end also verifies gzip's checksum.
    xml.nextChild();
    if (metrics.isEmpty() || callTree.byId.isEmpty() || system.locations.isEmpty()) {
      throw new Unreadable("holds no profile: it lacks metrics, call paths or locations.");
    }
  }

  private static void checkVersion(String version, boolean bareXml) throws Unreadable {
    if (bareXml && version.startsWith("4.")) {
      throw new Unreadable(
          "holds only the definitions of a CUBE4 file. Name the .cubex file that it came from.");
    }
    if (!version.startsWith("3.") && !version.startsWith("4.")) {
      throw new Unreadable(
          "has CUBE version " + Unreadable.quote(version) + ", but Coda reads versions 3 and 4.");
    }
  }

  private void readMetrics(XmlCursor xml, boolean cube3) throws IOException {
    while (xml.nextChild()) {
      if (xml.name().equals("metric")) {
        FileMetric.read(xml, null, 1, cube3, metrics);
      } else {
        xml.skip();
      }
    }
    for (FileMetric metric : metrics) {
      if (metricById.put(metric.id, metric) != null) {
        throw Unreadable.damaged("two metrics have the id " + metric.id);
      }
    }
  }

  private void readSeverity(XmlCursor xml, @Nullable Storage spool) throws IOException {
    while (xml.nextChild()) {
      FileMetric metric = metricById.remove(xml.integer(xml.attribute("metricId", "")));
      if (metric == null || spool == null) {
        throw xml.damaged("there are values for an unknown or repeated metric");
      } else if (metric.problem().isPresent()) {
        xml.skip();
      } else {
        metric.rows =
            SpooledRows.read(
                xml, metric.cellType(), callTree.byId.size(), system.locations.size(), spool);
      }
    }
  }
}
