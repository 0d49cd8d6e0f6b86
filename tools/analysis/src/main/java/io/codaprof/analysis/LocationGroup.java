package io.codaprof.analysis;

import java.util.List;
import java.util.Map;

/** A process. */
public interface LocationGroup {
  String name();

  int rank();

  /** Usually {@code process}. */
  String type();

  Map<String, String> attributes();

  SystemNode node();

  List<Location> locations();
}
