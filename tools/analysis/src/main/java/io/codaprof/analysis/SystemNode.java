package io.codaprof.analysis;

import java.util.List;
import java.util.Optional;

/** A machine, rack, node or other level of the system tree. */
public interface SystemNode {
  String name();

  /** The level's name, such as {@code machine} or {@code node}. */
  String level();

  Optional<SystemNode> parent();

  List<SystemNode> children();

  List<LocationGroup> groups();
}
