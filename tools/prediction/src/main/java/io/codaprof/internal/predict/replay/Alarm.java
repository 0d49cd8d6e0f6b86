package io.codaprof.internal.predict.replay;

import java.io.IOException;

/** Something to do when the whole replay has come to a time. Only {@link PlayerQueue} sets it. */
abstract class Alarm implements Comparable<Alarm> {
  double due;

  /** Keeps alarms of one time in the order in which they were set. It is 0 while none is set. */
  long serial;

  abstract void ring() throws IOException;

  @Override
  public int compareTo(Alarm other) {
    return due == other.due ? Long.compare(serial, other.serial) : Double.compare(due, other.due);
  }
}
