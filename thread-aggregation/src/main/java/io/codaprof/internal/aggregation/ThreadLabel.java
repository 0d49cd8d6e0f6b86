package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.ThreadProfile;

/** A thread without its values. The initial thread sorts first, the rest in recording order. */
record ThreadLabel(String name, boolean initial, long order) implements Comparable<ThreadLabel> {
  /** MPJ's devices give the initial thread different names; profiles should not differ by them. */
  static final String INITIAL_NAME = "main";

  static ThreadLabel of(ThreadProfile thread) {
    return new ThreadLabel(
        thread.initial() ? INITIAL_NAME : thread.name(), thread.initial(), thread.order());
  }

  @Override
  public int compareTo(ThreadLabel other) {
    return initial != other.initial ? (initial ? -1 : 1) : Long.compare(order, other.order);
  }
}
