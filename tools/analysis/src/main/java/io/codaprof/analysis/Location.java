package io.codaprof.analysis;

import java.util.Map;

/** A column of the file: a thread, or what a strategy made of several. */
public interface Location {
  /** The file's own id, which is the location's place in every row. */
  int id();

  String name();

  /** Its number within its process. */
  int rank();

  /** Usually {@code thread}. */
  String type();

  /** How many threads it holds; 1 where the file does not say. */
  long threads();

  Map<String, String> attributes();

  LocationGroup group();
}
