package io.codaprof.analysis;

import java.util.List;
import java.util.Optional;

/** A machine, rack, node or other level of the system tree. */
public interface SystemNode {
  /** The name to show, such as that of a host. */
  String name();

  /** The level's name, such as {@code machine} or {@code node}. */
  String level();

  /** The level above; empty for a root. */
  Optional<SystemNode> parent();

  /** The nodes one level below. */
  List<SystemNode> children();

  /** The processes directly on this node. */
  List<LocationGroup> groups();
}
