package io.codaprof.analysis;

import java.util.Map;

/** A piece of code that call paths enter. Text that the file leaves out is empty. */
public interface CodeRegion {
  /** The file's own id. */
  int id();

  /** The name to show. Several regions may share it. */
  String name();

  /** The name as the compiler or the JVM knows it. */
  String mangledName();

  /** The programming model, such as {@code mpi} or {@code user}. */
  String paradigm();

  /** What the code does in its paradigm, such as {@code function} or {@code barrier}. */
  String role();

  /** The file that holds the code. */
  String sourceFile();

  /** The first line, or -1. */
  int beginLine();

  /** The last line, or -1. */
  int endLine();

  /** The keys and values that the file gives this region. */
  Map<String, String> attributes();

  /**
   * Whether sampling inferred the region. Its call paths then have no visits, and their values are
   * estimates.
   */
  default boolean isInferred() {
    return "true".equals(attributes().get("Coda::inferred"));
  }
}
