package io.codaprof.examples.models;

/**
 * One rank's band of Poisson's equation on a cylinder of n x n points: a sparse matrix in
 * compressed rows, and the vectors of the conjugate-gradient method. The solution is known.
 */
final class Poisson {
  private static final int MOST_ENTRIES_PER_ROW = 5;

  final int n;
  final int rows;

  /** The search direction, between a line of the rank before and a line of the rank after. */
  final double[] direction;

  private final int firstLine;
  private final int[] rowStarts;
  private final int[] columns;
  private final double[] entries;
  private final double[] solution;
  private final double[] residual;
  private final double[] product;

  Poisson(int n, int rank, int ranks) {
    this.n = n;
    firstLine = n * rank / ranks;
    rows = (n * (rank + 1) / ranks - firstLine) * n;
    direction = new double[rows + 2 * n];
    rowStarts = new int[rows + 1];
    columns = new int[MOST_ENTRIES_PER_ROW * rows];
    entries = new double[columns.length];
    solution = new double[rows];
    residual = new double[rows];
    product = new double[rows];
  }

  /** Sets the matrix up, guesses 0 for the solution, and returns the square of the residual. */
  double assemble() {
    double square = 0;
    for (int row = 0; row < rows; row++) {
      assemble(row);
      square += residual[row] * residual[row];
    }
    return square;
  }

  private void assemble(int row) {
    int x = row % n;
    int y = firstLine + row / n;
    solution[row] = 0;
    residual[row] = 0;
    rowStarts[row + 1] = rowStarts[row];
    add(row, -n, -1, exact(x, y - 1));
    if (x > 0) {
      add(row, -1, -1, exact(x - 1, y));
    }
    add(row, 0, 4, exact(x, y));
    if (x < n - 1) {
      add(row, 1, -1, exact(x + 1, y));
    }
    add(row, n, -1, exact(x, y + 1));
    direction[n + row] = residual[row];
  }

  /** Adds an entry, and its part of the right-hand side, which is the first residual. */
  private void add(int row, int offset, double entry, double exactThere) {
    int at = rowStarts[row + 1]++;
    columns[at] = n + row + offset;
    entries[at] = entry;
    residual[row] += entry * exactThere;
  }

  /** A hill with a jump along the seam, so that it has many frequencies. */
  private double exact(int x, int y) {
    double along = (x + 1.0) / (n + 1);
    double around = (double) Math.floorMod(y, n) / n;
    return along * along * (1 - along) * (1 + around * around);
  }

  /** Multiplies the direction by the matrix, and returns the dot product of the two. */
  double multiply() {
    double dot = 0;
    for (int row = 0; row < rows; row++) {
      double sum = 0;
      for (int at = rowStarts[row]; at < rowStarts[row + 1]; at++) {
        sum += entries[at] * direction[columns[at]];
      }
      product[row] = sum;
      dot += sum * direction[n + row];
    }
    return dot;
  }

  /** Moves along the direction, and returns the square of the residual. */
  double advance(double step) {
    double square = 0;
    for (int row = 0; row < rows; row++) {
      solution[row] += step * direction[n + row];
      residual[row] -= step * product[row];
      square += residual[row] * residual[row];
    }
    return square;
  }

  /** Turns the direction towards the residual, keeping this much of the old one. */
  void turn(double kept) {
    for (int row = 0; row < rows; row++) {
      direction[n + row] = residual[row] + kept * direction[n + row];
    }
  }

  double largestError() {
    double error = 0;
    for (int row = 0; row < rows; row++) {
      error = Math.max(error, Math.abs(solution[row] - exact(row % n, firstLine + row / n)));
    }
    return error;
  }
}
