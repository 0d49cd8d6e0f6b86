package io.codaprof.internal.reader;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.Trees;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The regions and call paths of a file, and the orders in which rows are stored and summed. */
final class FileCallTree {
  private static final Pattern LINE = Pattern.compile("[0-9]{1,9}");

  private record Region(
      int id,
      String name,
      String mangledName,
      String paradigm,
      String role,
      String sourceFile,
      int beginLine,
      int endLine,
      Map<String, String> attributes)
      implements CodeRegion {}

  private static final class Node implements CallPath {
    private final int id;
    private final CodeRegion region;
    private final @Nullable Node parent;
    private Map<String, String> parameters = Map.of();
    private List<CallPath> children = new ArrayList<>();
    private int size = 1;
    private @Nullable Node largestChild;

    Node(int id, CodeRegion region, @Nullable Node parent) {
      this.id = id;
      this.region = region;
      this.parent = parent;
    }

    private void finish() {
      children = List.copyOf(children);
      if (parent != null) {
        parent.size += size;
        if (parent.largestChild == null || size > parent.largestChild.size) {
          parent.largestChild = this;
        }
      }
    }

    @Override
    public int id() {
      return id;
    }

    @Override
    public CodeRegion region() {
      return region;
    }

    @Override
    public Map<String, String> parameters() {
      return parameters;
    }

    @Override
    public Optional<CallPath> parent() {
      return Optional.ofNullable(parent);
    }

    @Override
    public List<CallPath> children() {
      return children;
    }

    @Override
    public String toString() {
      return region.name() + " #" + id;
    }
  }

  final List<CallPath> roots = new ArrayList<>();
  final List<CallPath> byId = new ArrayList<>();
  private final Map<Integer, CodeRegion> regions = new HashMap<>();

  /** Reads the {@code program} element. */
  void read(XmlCursor xml) throws IOException {
    // Early CUBE3 files put a call site between a call path and its region.
    Map<Integer, Integer> calleeOfSite = new HashMap<>();
    while (xml.nextChild()) {
      switch (xml.name()) {
        case "region" -> readRegion(xml);
        case "csite" -> readCallSite(xml, calleeOfSite);
        case "cnode" -> readTree(xml, calleeOfSite);
        default -> xml.skip();
      }
    }
    Ids.sort(byId, CallPath::id, "call paths");
  }

  /** For each call path by id, its place among the rows of an inclusive or exclusive metric. */
  int[] positions(boolean inclusive) {
    int[] positions = new int[byId.size()];
    int next = 0;
    for (CallPath path : Trees.preOrder(roots)) {
      if (!inclusive || path.parent().isEmpty()) {
        positions[path.id()] = next++;
      }
      if (inclusive) {
        for (CallPath child : path.children()) {
          positions[child.id()] = next++;
        }
      }
    }
    return positions;
  }

  /** The children in the order in which they are summed: the largest subtree, then the others. */
  static List<CallPath> largestFirst(CallPath path) {
    List<CallPath> children = new ArrayList<>(path.children());
    Collections.rotate(children.subList(0, children.indexOf(((Node) path).largestChild) + 1), 1);
    return children;
  }

  /**
   * Every call path after its children, which come {@link #largestFirst}. A walk in this order has
   * at most log2(n) partial sums open, however deep the tree is.
   */
  List<CallPath> bottomUp() {
    List<CallPath> order = new ArrayList<>(byId.size());
    Deque<CallPath> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      CallPath path = pending.removeLast();
      order.add(path);
      pending.addAll(largestFirst(path));
    }
    Collections.reverse(order);
    return order;
  }

  private void readRegion(XmlCursor xml) throws IOException {
    int id = xml.id();
    String file = xml.attribute("mod", "");
    int begin = line(xml, "begin");
    int end = line(xml, "end");
    Map<String, String> texts = new HashMap<>();
    Map<String, String> attributes = new HashMap<>();
    while (xml.nextChild()) {
      switch (xml.name()) {
        case "name", "mangled_name", "paradigm", "role" -> texts.put(xml.name(), xml.text());
        default -> xml.attrOrSkip(attributes);
      }
    }
    Region region =
        new Region(
            id,
            texts.getOrDefault("name", ""),
            texts.getOrDefault("mangled_name", ""),
            texts.getOrDefault("paradigm", ""),
            texts.getOrDefault("role", ""),
            file,
            begin,
            end,
            Map.copyOf(attributes));
    if (regions.put(id, region) != null) {
      throw xml.damaged("region " + id + " is defined again");
    }
  }

  /** Some producers write an unknown line as an unsigned -1. */
  private static int line(XmlCursor xml, String attribute) {
    String digits = xml.attribute(attribute, "");
    return LINE.matcher(digits).matches() ? Integer.parseInt(digits) : -1;
  }

  private static void readCallSite(XmlCursor xml, Map<Integer, Integer> calleeOfSite)
      throws IOException {
    int id = xml.id();
    while (xml.nextChild()) {
      if (xml.name().equals("callee")) {
        calleeOfSite.put(id, xml.integer(xml.text()));
      } else {
        xml.skip();
      }
    }
  }

  private void readTree(XmlCursor xml, Map<Integer, Integer> calleeOfSite) throws IOException {
    Node current = add(xml, null, calleeOfSite);
    Map<Node, Map<String, String>> parameters = new HashMap<>();
    while (current != null) {
      if (!xml.nextChild()) {
        Map<String, String> own = parameters.remove(current);
        current.parameters = own == null ? Map.of() : Collections.unmodifiableMap(own);
        current.finish();
        current = current.parent;
      } else if (xml.name().equals("cnode")) {
        current = add(xml, current, calleeOfSite);
      } else {
        if (xml.name().equals("parameter")) {
          parameters
              .computeIfAbsent(current, node -> new LinkedHashMap<>(2))
              .put(xml.attribute("parkey", ""), xml.attribute("parvalue", ""));
        }
        xml.skip();
      }
    }
  }

  private Node add(XmlCursor xml, @Nullable Node parent, Map<Integer, Integer> calleeOfSite)
      throws IOException {
    String site = xml.attribute("csiteId", "");
    int callee =
        site.isEmpty()
            ? xml.integer(xml.attribute("calleeId", ""))
            : calleeOfSite.getOrDefault(xml.integer(site), -1);
    CodeRegion region = regions.get(callee);
    if (region == null) {
      throw xml.damaged("a call path enters the unknown region " + callee);
    }
    Node node = new Node(xml.id(), region, parent);
    (parent == null ? roots : parent.children).add(node);
    byId.add(node);
    return node;
  }
}
