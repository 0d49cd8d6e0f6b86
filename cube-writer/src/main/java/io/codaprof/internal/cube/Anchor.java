package io.codaprof.internal.cube;

import java.io.IOException;

/** The member {@code anchor.xml}, apart from the system tree. Readers need this exact order. */
final class Anchor {
  private Anchor() {}

  /** Writes all that precedes the system tree's root. */
  static XmlOutput begin(TarWriter tar, CubeDefinitions definitions) throws IOException {
    tar.begin("anchor.xml", 0);
    XmlOutput xml = new XmlOutput(tar);
    xml.markup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<cube version=\"4.4\">").endLine();
    xml.attributes(definitions.attributes).endLine();
    xml.markup("<doc><mirrors></mirrors></doc>\n<metrics>").endLine();
    for (int id = 0; id < definitions.metrics.size(); id++) {
      metric(xml, id, definitions.metrics.get(id));
    }
    xml.markup("</metrics>\n<program>").endLine();
    for (int id = 0; id < definitions.regions.size(); id++) {
      region(xml, id, definitions.regions.get(id));
    }
    callTree(xml, definitions);
    xml.markup("</program>\n<system>").endLine();
    return xml;
  }

  /** Writes all that follows the system tree's root. */
  static void end(TarWriter tar, XmlOutput xml) throws IOException {
    xml.markup("<topologies></topologies>\n</system>\n</cube>\n").flush();
    tar.end(TarWriter.TEXT_FILLER);
  }

  private static void metric(XmlOutput xml, int id, CubeMetric metric) throws IOException {
    xml.markup("<metric id=\"")
        .number(id)
        .markup("\" type=\"")
        .markup(metric.order().name())
        .markup("\">");
    xml.element("disp_name", metric.displayName()).element("uniq_name", metric.name());
    xml.element("dtype", metric.type().name()).element("uom", metric.unit());
    xml.element("url", "").element("descr", metric.description()).markup("</metric>").endLine();
  }

  private static void region(XmlOutput xml, int id, CubeRegion region) throws IOException {
    xml.markup("<region id=\"").number(id).markup("\" mod=\"").text(region.file());
    xml.markup("\" begin=\"").number(region.beginLine());
    xml.markup("\" end=\"").number(region.endLine()).markup("\">");
    xml.element("name", region.name()).element("mangled_name", region.mangledName());
    xml.element("paradigm", region.paradigm()).element("role", region.role());
    xml.element("url", "").element("descr", "").attributes(region.attributes());
    xml.markup("</region>").endLine();
  }

  private static void callTree(XmlOutput xml, CubeDefinitions definitions) throws IOException {
    int open = CubeDefinitions.NO_PARENT;
    for (int id : definitions.callPaths(RowOrder.EXCLUSIVE)) {
      CubeDefinitions.CallPath path = definitions.callPaths.get(id);
      closeCallPaths(xml, definitions, open, path.parent());
      xml.markup("<cnode id=\"")
          .number(id)
          .markup("\" calleeId=\"")
          .number(path.region())
          .markup("\">");
      for (CubeParameter parameter : path.parameters()) {
        xml.markup("<parameter partype=\"").markup(parameter.numeric() ? "numeric" : "string");
        xml.markup("\" parkey=\"").text(parameter.key());
        xml.markup("\" parvalue=\"").text(parameter.value()).markup("\"/>");
      }
      xml.endLine();
      open = id;
    }
    closeCallPaths(xml, definitions, open, CubeDefinitions.NO_PARENT);
  }

  private static void closeCallPaths(
      XmlOutput xml, CubeDefinitions definitions, int from, int ancestor) throws IOException {
    for (int id = from; id != ancestor; id = definitions.callPaths.get(id).parent()) {
      xml.markup("</cnode>").endLine();
    }
  }
}
