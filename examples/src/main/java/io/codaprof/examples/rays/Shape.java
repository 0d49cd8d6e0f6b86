package io.codaprof.examples.rays;

/** Something that a ray can hit. */
interface Shape {
  double MISS = Double.POSITIVE_INFINITY;

  /** Nearer hits are a ray's own starting point. */
  double NEAREST = 1e-6;

  double distanceAlong(Ray ray);

  Vector normalAt(Vector point);

  Vector colourAt(Vector point);

  /** The share of the light that it mirrors. */
  double gloss();

  record Sphere(Vector centre, double radius, Vector colour, double gloss) implements Shape {
    @Override
    public double distanceAlong(Ray ray) {
      Vector toCentre = centre.minus(ray.origin());
      double along = toCentre.dot(ray.direction());
      double halfChordSquared = radius * radius - toCentre.dot(toCentre) + along * along;
      return halfChordSquared < 0 ? MISS : ahead(along - Math.sqrt(halfChordSquared));
    }

    @Override
    public Vector normalAt(Vector point) {
      return point.minus(centre).unit();
    }

    @Override
    public Vector colourAt(Vector point) {
      return colour;
    }
  }

  record Disc(Vector centre, Vector normal, double radius, Vector colour, double gloss)
      implements Shape {
    @Override
    public double distanceAlong(Ray ray) {
      double distance = ahead(centre.minus(ray.origin()).dot(normal) / ray.direction().dot(normal));
      return distance < MISS && ray.at(distance).minus(centre).length() < radius ? distance : MISS;
    }

    @Override
    public Vector normalAt(Vector point) {
      return normal;
    }

    @Override
    public Vector colourAt(Vector point) {
      return colour;
    }
  }

  /** A level plane of light and dark tiles. */
  record Floor(double height, Vector colour, double gloss) implements Shape {
    @Override
    public double distanceAlong(Ray ray) {
      return ahead((height - ray.origin().y()) / ray.direction().y());
    }

    @Override
    public Vector normalAt(Vector point) {
      return new Vector(0, 1, 0);
    }

    @Override
    public Vector colourAt(Vector point) {
      long tile = Math.round(Math.abs(point.x())) + Math.round(point.z());
      return tile % 2 == 0 ? colour : colour.times(0.3);
    }
  }

  private static double ahead(double distance) {
    return distance > NEAREST ? distance : MISS;
  }
}
