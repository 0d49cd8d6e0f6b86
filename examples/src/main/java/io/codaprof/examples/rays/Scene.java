package io.codaprof.examples.rays;

import java.util.ArrayList;
import java.util.List;

/** Spheres, two mirrors and a floor under one lamp. The left half mirrors the right. */
final class Scene {
  private static final Vector EYE = new Vector(0, 0, 0);
  private static final Vector LAMP = new Vector(0, 8, 0);
  private static final Vector SKY = new Vector(0.5, 0.7, 1);
  private static final Vector WHITE = new Vector(1, 1, 1);
  private static final Vector RED = new Vector(0.8, 0.2, 0.2);
  private static final double AMBIENT = 0.25;
  private static final int BOUNCES = 5;

  /** Straight ahead is the red sphere. The lamp's light meets it there at this cosine. */
  private static final double COSINE_AHEAD = 5 / Math.sqrt(5 * 5 + 8 * 8);

  private final Shape[] shapes;

  Scene() {
    List<Shape> all = new ArrayList<>();
    all.add(new Shape.Floor(-1, WHITE, 0.3));
    all.add(new Shape.Sphere(new Vector(0, 0, 6), 1, RED, 0.5));
    for (int side = -1; side <= 1; side += 2) {
      Vector facing = new Vector(-side, 0, -1).unit();
      all.add(new Shape.Disc(new Vector(side * 4, 2, 10), facing, 3, WHITE, 0.8));
      for (int i = 0; i < 8; i++) {
        Vector centre = new Vector(side * (1 + i % 2), -0.65, 2.5 + 0.7 * i);
        all.add(new Shape.Sphere(centre, 0.35, new Vector(i / 8.0, 0.7, 1 - i / 8.0), 0.4));
      }
    }
    shapes = all.toArray(new Shape[0]);
  }

  /** A pixel of a square picture, as 0xRRGGBB. */
  int pixel(int column, int row, int size) {
    Vector through = new Vector(2 * column + 1 - size, size - 2 * row - 1, 2.0 * size);
    Vector colour = trace(new Ray(EYE, through.unit()), BOUNCES);
    return level(colour.x()) << 16 | level(colour.y()) << 8 | level(colour.z());
  }

  /** How far the ray straight ahead is from its colour by pencil and paper: half red, half sky. */
  double errorAhead() {
    Vector exact = RED.times(AMBIENT + (1 - AMBIENT) * COSINE_AHEAD).mixedWith(SKY, 0.5);
    return trace(new Ray(EYE, new Vector(0, 0, 1)), BOUNCES).minus(exact).length();
  }

  private Vector trace(Ray ray, int bounces) {
    Shape nearest = null;
    double distance = Shape.MISS;
    for (Shape shape : shapes) {
      double each = shape.distanceAlong(ray);
      if (each < distance) {
        distance = each;
        nearest = shape;
      }
    }
    return nearest == null ? SKY : shade(nearest, ray, distance, bounces);
  }

  private Vector shade(Shape shape, Ray ray, double distance, int bounces) {
    Vector point = ray.at(distance);
    Vector normal = shape.normalAt(point);
    Vector own = shape.colourAt(point).times(AMBIENT + (1 - AMBIENT) * light(point, normal));
    if (bounces == 0) {
      return own;
    }
    Vector mirrored = trace(new Ray(point, ray.direction().reflectedBy(normal)), bounces - 1);
    return own.mixedWith(mirrored, shape.gloss());
  }

  private double light(Vector point, Vector normal) {
    Vector toLamp = LAMP.minus(point);
    Ray ray = new Ray(point, toLamp.unit());
    for (Shape shape : shapes) {
      if (shape.distanceAlong(ray) < toLamp.length()) {
        return 0;
      }
    }
    return Math.max(0, normal.dot(ray.direction()));
  }

  private static int level(double intensity) {
    return (int) (255 * Math.min(1, intensity));
  }
}
