package io.codaprof.analysis;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A node of the call tree, which CUBE calls a cnode. */
public interface CallPath {
  /** The file's own id, from 0. */
  int id();

  /** The region that this call path enters. */
  CodeRegion region();

  /** The parameters in the file's order, numbers as text. */
  Map<String, String> parameters();

  /** The caller; empty for a root. */
  Optional<CallPath> parent();

  /** The callees, in the file's order. */
  List<CallPath> children();
}
