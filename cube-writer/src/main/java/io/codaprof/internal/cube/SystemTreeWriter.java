package io.codaprof.internal.cube;

import java.io.IOException;
import java.util.BitSet;
import java.util.Map;

/**
 * Takes the system tree in document order: one root node; in each node first its groups
 * (processes), then its child nodes; in each group at least one location (thread). The {@link
 * #end()} of the root completes the tree. Keeps one bit per location and per rank, and no names.
 */
public final class SystemTreeWriter {
  private final TarWriter tar;
  private final XmlOutput xml;
  private final int locationCount;
  private final BitSet locationIds = new BitSet();
  private final BitSet ranks = new BitSet();
  private int nodes;
  private int groups;
  private int openNodes;
  private boolean inGroup;
  private boolean groupIsEmpty;
  private boolean nodeHasChildNodes;

  SystemTreeWriter(TarWriter tar, CubeDefinitions definitions, int locationCount)
      throws IOException {
    this.tar = tar;
    this.xml = Anchor.begin(tar, definitions);
    this.locationCount = locationCount;
  }

  /** Opens a node of a class such as {@code machine}, {@code rack} or {@code node}. */
  public void beginNode(String name, String nodeClass) throws IOException {
    checkIncomplete();
    check(!inGroup, "a node cannot be inside a group: end the group first");
    openNodes++;
    nodeHasChildNodes = false;
    xml.markup("<systemtreenode Id=\"").number(nodes++).markup("\">");
    xml.element("name", name).element("class", nodeClass).endLine();
  }

  /** Opens a process, whose rank no other one has. */
  public void beginGroup(String name, int rank, Map<String, String> attributes) throws IOException {
    checkIncomplete();
    check(openNodes > 0 && !inGroup, "a group must be directly inside a node");
    check(!nodeHasChildNodes, "a node's groups must come before its child nodes");
    checkRank(rank);
    if (ranks.get(rank)) {
      throw new IllegalArgumentException("two groups have rank " + rank);
    }
    ranks.set(rank);
    inGroup = true;
    groupIsEmpty = true;
    xml.markup("<locationgroup Id=\"").number(groups++).markup("\">").element("name", name);
    xml.markup("<rank>").number(rank).markup("</rank><type>process</type>");
    xml.attributes(attributes).endLine();
  }

  /**
   * Adds a thread to the open group.
   *
   * @param id its column in every row; ids come in any order, and each exactly once
   * @param rank its number within the group
   */
  public void location(int id, String name, int rank, Map<String, String> attributes)
      throws IOException {
    check(inGroup, "a location must be inside a group");
    checkRank(rank);
    if (id < 0 || id >= locationCount) {
      throw new IllegalArgumentException(
          "location id " + id + " is outside 0.." + (locationCount - 1));
    }
    if (locationIds.get(id)) {
      throw new IllegalArgumentException("two locations have id " + id);
    }
    locationIds.set(id);
    groupIsEmpty = false;
    xml.markup("<location Id=\"").number(id).markup("\">").element("name", name);
    xml.markup("<rank>").number(rank).markup("</rank><type>thread</type>");
    xml.attributes(attributes).markup("</location>").endLine();
  }

  /** Closes the innermost open group or node. */
  public void end() throws IOException {
    check(openNodes > 0, "no node or group is open");
    if (inGroup) {
      check(!groupIsEmpty, "a group needs at least one location");
      inGroup = false;
      xml.markup("</locationgroup>").endLine();
      return;
    }
    if (openNodes == 1 && locationIds.nextClearBit(0) < locationCount) {
      throw new IllegalStateException(
          "the system tree has "
              + locationIds.cardinality()
              + " of "
              + locationCount
              + " locations; the first missing id is "
              + locationIds.nextClearBit(0));
    }
    openNodes--;
    nodeHasChildNodes = true;
    xml.markup("</systemtreenode>").endLine();
    if (openNodes == 0) {
      Anchor.end(tar, xml);
    }
  }

  boolean isComplete() {
    return nodes > 0 && openNodes == 0;
  }

  private void checkIncomplete() {
    check(!isComplete(), "the system tree has one root, and that has ended");
  }

  private static void checkRank(int rank) {
    if (rank < 0) {
      throw new IllegalArgumentException("rank " + rank + " is negative");
    }
  }

  private static void check(boolean holds, String rule) {
    if (!holds) {
      throw new IllegalStateException(rule);
    }
  }
}
