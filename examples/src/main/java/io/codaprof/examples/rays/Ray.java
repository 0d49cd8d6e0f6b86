package io.codaprof.examples.rays;

/** A half line, whose direction has length 1. */
record Ray(Vector origin, Vector direction) {
  Vector at(double distance) {
    return origin.plus(direction.times(distance));
  }
}
