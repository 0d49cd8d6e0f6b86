package io.codaprof.examples.rays;

/** A point, a direction or a colour. */
record Vector(double x, double y, double z) {
  Vector plus(Vector other) {
    return new Vector(x + other.x, y + other.y, z + other.z);
  }

  Vector minus(Vector other) {
    return new Vector(x - other.x, y - other.y, z - other.z);
  }

  Vector times(double factor) {
    return new Vector(x * factor, y * factor, z * factor);
  }

  double dot(Vector other) {
    return x * other.x + y * other.y + z * other.z;
  }

  double length() {
    return Math.sqrt(dot(this));
  }

  Vector unit() {
    return times(1 / length());
  }

  Vector reflectedBy(Vector normal) {
    return minus(normal.times(2 * dot(normal)));
  }

  Vector mixedWith(Vector other, double share) {
    return times(1 - share).plus(other.times(share));
  }
}
