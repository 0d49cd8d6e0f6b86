package io.codaprof.analysis;

import java.util.Map;

/** A column of the file: a thread, or what a strategy made of several. */
public interface Location {
  /** The file's own id, which is the location's place in every row. */
  int id();

  /** The name of the thread, or of the threads that it holds. */
  String name();

  /** Its number within its process. */
  int rank();

  /** The kind of location, usually {@code thread}. */
  String type();

  /** How many threads it holds; 1 where the file does not say. */
  long threads();

  /** The keys and values that the file gives this location. */
  Map<String, String> attributes();

  /** The process that it belongs to. */
  LocationGroup group();
}
