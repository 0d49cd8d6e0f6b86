package io.codaprof.internal.reader;

import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.SystemNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The nodes, processes and locations of a file, in either syntax. */
final class FileSystemTree {
  private static final class Node implements SystemNode {
    private String name = "";
    private String level = "";
    private @Nullable Node parent;
    private List<SystemNode> children = List.of();
    private List<LocationGroup> groups = List.of();

    @Override
    public String name() {
      return name;
    }

    @Override
    public String level() {
      return level;
    }

    @Override
    public Optional<SystemNode> parent() {
      return Optional.ofNullable(parent);
    }

    @Override
    public List<SystemNode> children() {
      return children;
    }

    @Override
    public List<LocationGroup> groups() {
      return groups;
    }
  }

  /** What groups and locations both have. */
  abstract static class Part {
    private String name = "";
    private int rank;
    private String type;
    private Map<String, String> attributes = Map.of();

    Part(String type) {
      this.type = type;
    }

    /** Reads the element's children; locations among them are added to the list. */
    void read(XmlCursor xml, List<Location> locations) throws IOException {
      Map<String, String> pairs = new HashMap<>();
      while (xml.nextChild()) {
        switch (xml.name()) {
          case "name" -> name = xml.text();
          case "rank" -> rank = xml.integer(xml.text());
          case "type" -> type = xml.text();
          case "location", "thread" -> locations.add(readLocation(xml));
          default -> xml.attrOrSkip(pairs);
        }
      }
      attributes = pairs.isEmpty() ? Map.of() : xml.share(Map.copyOf(pairs));
    }

    abstract Location readLocation(XmlCursor xml) throws IOException;

    public String name() {
      return name;
    }

    public int rank() {
      return rank;
    }

    public String type() {
      return type;
    }

    public Map<String, String> attributes() {
      return attributes;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static final class Group extends Part implements LocationGroup {
    private final Node node;
    private List<Location> locations = List.of();

    Group(Node node) {
      super("process");
      this.node = node;
    }

    @Override
    Location readLocation(XmlCursor xml) throws IOException {
      Column location = new Column(xml.id(), this);
      location.read(xml, List.of());
      return location;
    }

    @Override
    public SystemNode node() {
      return node;
    }

    @Override
    public List<Location> locations() {
      return locations;
    }
  }

  private static final class Column extends Part implements Location {
    private static final Pattern COUNT = Pattern.compile("[0-9]{1,18}");

    private final int id;
    private final Group group;

    Column(int id, Group group) {
      super("thread");
      this.id = id;
      this.group = group;
    }

    @Override
    Location readLocation(XmlCursor xml) throws IOException {
      throw xml.damaged("a location stands inside a location");
    }

    @Override
    public int id() {
      return id;
    }

    @Override
    public long threads() {
      String count = attributes().get("Coda::threads");
      return count != null && COUNT.matcher(count).matches() ? Long.parseLong(count) : 1;
    }

    @Override
    public LocationGroup group() {
      return group;
    }
  }

  final List<SystemNode> roots = new ArrayList<>();
  final List<LocationGroup> groups = new ArrayList<>();
  final List<Location> locations = new ArrayList<>();

  /** Reads the {@code system} element. */
  void read(XmlCursor xml) throws IOException {
    while (xml.nextChild()) {
      switch (xml.name()) {
        case "systemtreenode", "machine" -> roots.add(readNode(xml, null, 1));
        default -> xml.skip();
      }
    }
    groups.sort(Comparator.comparingInt(LocationGroup::rank));
    Ids.sort(locations, Location::id, "locations");
  }

  private Node readNode(XmlCursor xml, @Nullable Node parent, int level) throws IOException {
    xml.checkNesting(level);
    Node node = new Node();
    node.parent = parent;
    node.level = xml.name().equals("systemtreenode") ? "" : xml.name();
    List<SystemNode> children = new ArrayList<>();
    List<LocationGroup> own = new ArrayList<>();
    while (xml.nextChild()) {
      switch (xml.name()) {
        case "name" -> node.name = xml.text();
        case "class" -> node.level = xml.text();
        case "systemtreenode", "node" -> children.add(readNode(xml, node, level + 1));
        case "locationgroup", "process" -> own.add(readGroup(xml, node));
        default -> xml.skip();
      }
    }
    node.children = List.copyOf(children);
    node.groups = List.copyOf(own);
    return node;
  }

  private Group readGroup(XmlCursor xml, Node node) throws IOException {
    Group group = new Group(node);
    int first = locations.size();
    group.read(xml, locations);
    if (locations.size() > Limits.LOCATIONS) {
      throw Unreadable.beyondLimit("it has more than " + Limits.LOCATIONS + " locations");
    }
    group.locations = List.copyOf(locations.subList(first, locations.size()));
    groups.add(group);
    return group;
  }
}
