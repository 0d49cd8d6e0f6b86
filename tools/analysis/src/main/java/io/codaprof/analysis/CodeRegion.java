package io.codaprof.analysis;

import java.util.Map;

/** A piece of code that call paths enter. Text that the file leaves out is empty. */
public interface CodeRegion {
  /** The file's own id. */
  int id();

  String name();

  String mangledName();

  String paradigm();

  String role();

  String sourceFile();

  /** The first line, or -1. */
  int beginLine();

  /** The last line, or -1. */
  int endLine();

  Map<String, String> attributes();
}
