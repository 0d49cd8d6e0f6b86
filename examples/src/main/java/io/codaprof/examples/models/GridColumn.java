package io.codaprof.examples.models;

/**
 * One rank's column of a cube of n x n x n cells, through which particles stream at several angles.
 * A cell needs what leaves its three neighbours upstream. The source makes the true flux linear,
 * and for that the diamond difference scheme is exact.
 */
final class GridColumn {
  /** The planes of a block, which is one stage of the pipeline. */
  static final int PLANES = 4;

  private static final int ANGLES = 12;
  private static final double ABSORPTION = 0.01;

  /** What crosses a block's faces: before {@link #grind} inwards, and after it outwards. */
  final double[] acrossX;

  final double[] acrossY;

  private final double[] acrossZ;
  private final int n;
  private final int firstX;
  private final int firstY;
  private final int width;
  private final int height;
  private final double[] cosineX = new double[ANGLES];
  private final double[] cosineY = new double[ANGLES];
  private final double[] cosineZ = new double[ANGLES];
  private final double[] flux;

  /** The column at (x, y) of px x py. */
  GridColumn(int n, int x, int px, int y, int py) {
    this.n = n;
    firstX = n * x / px;
    firstY = n * y / py;
    width = n * (x + 1) / px - firstX;
    height = n * (y + 1) / py - firstY;
    acrossX = new double[PLANES * height * ANGLES];
    acrossY = new double[PLANES * width * ANGLES];
    acrossZ = new double[height * width * ANGLES];
    flux = new double[n * height * width];
    for (int angle = 0; angle < ANGLES; angle++) {
      cosineZ[angle] = (angle + 0.5) / ANGLES;
      double sine = Math.sqrt(1 - cosineZ[angle] * cosineZ[angle]);
      cosineX[angle] = sine * Math.cos(0.3 + 0.4 * (angle % 3));
      cosineY[angle] = sine * Math.sin(0.3 + 0.4 * (angle % 3));
    }
  }

  int blocks() {
    return (n + PLANES - 1) / PLANES;
  }

  void grind(int block) {
    for (int z = block * PLANES; z < Math.min(n, (block + 1) * PLANES); z++) {
      for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
          flux[(z * height + y) * width + x] = cell(x, y, z);
        }
      }
    }
  }

  /** The mean flux over all angles. */
  private double cell(int x, int y, int z) {
    int faceX = (z % PLANES * height + y) * ANGLES;
    int faceY = (z % PLANES * width + x) * ANGLES;
    int faceZ = (y * width + x) * ANGLES;
    double centre = exact(x, y, z);
    double sum = 0;
    for (int angle = 0; angle < ANGLES; angle++) {
      double cx = cosineX[angle];
      double cy = cosineY[angle];
      double cz = cosineZ[angle];
      double inX = firstX + x == 0 ? centre - 0.5 : acrossX[faceX + angle];
      double inY = firstY + y == 0 ? centre - 1 : acrossY[faceY + angle];
      double inZ = z == 0 ? centre - 1.5 : acrossZ[faceZ + angle];
      double source = cx + 2 * cy + 3 * cz + ABSORPTION * centre;
      double inside =
          (source + 2 * (cx * inX + cy * inY + cz * inZ)) / (ABSORPTION + 2 * (cx + cy + cz));
      acrossX[faceX + angle] = 2 * inside - inX;
      acrossY[faceY + angle] = 2 * inside - inY;
      acrossZ[faceZ + angle] = 2 * inside - inZ;
      sum += inside;
    }
    return sum / ANGLES;
  }

  private double exact(int x, int y, int z) {
    return 10 + (firstX + x) + 2.0 * (firstY + y) + 3.0 * z;
  }

  double largestError() {
    double error = 0;
    for (int at = 0; at < flux.length; at++) {
      double exact = exact(at % width, at / width % height, at / width / height);
      error = Math.max(error, Math.abs(flux[at] - exact));
    }
    return error;
  }
}
