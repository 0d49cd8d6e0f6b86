package io.codaprof.analysis;

import java.util.List;
import java.util.Map;

/** A process. */
public interface LocationGroup {
  /** The name to show, such as {@code MPI Rank 0}. */
  String name();

  /** The MPI rank. */
  int rank();

  /** The kind of group, usually {@code process}. */
  String type();

  /** The keys and values that the file gives this process. */
  Map<String, String> attributes();

  /** The node that the process ran on. */
  SystemNode node();

  /** The threads of the process, or what a strategy made of them. */
  List<Location> locations();
}
