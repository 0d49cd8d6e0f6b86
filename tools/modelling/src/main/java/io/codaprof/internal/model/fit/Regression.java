package io.codaprof.internal.model.fit;

import java.util.Optional;

/**
 * The coefficients with the least squared relative errors. A model takes millions of these tiny
 * problems, and Gram-Schmidt gives each one's leave-one-out errors without solving it again.
 */
final class Regression {
  private static final double EXACT = 1e-11;
  private static final double DEPENDENT = 1e-9;

  final double[] coefficients;

  /** The mean error at a point that is left out, or 0 if the fit is exact. */
  final double error;

  /** The largest fitted value over the smallest. */
  final double change;

  private Regression(double[] coefficients, double error, double change) {
    this.coefficients = coefficients;
    this.error = error;
    this.change = change;
  }

  /** Empty if the columns are not finite or not independent. */
  static Optional<Regression> of(double[][] columns, MeanMeasurements series) {
    int count = series.values.length;
    double[][] basis = new double[columns.length][count];
    double[][] triangle = new double[columns.length][columns.length];
    double[] coefficients = new double[columns.length];
    double[] residuals = new double[count];
    for (int i = 0; i < count; i++) {
      residuals[i] = series.values[i] / series.scales[i];
    }
    for (int c = 0; c < columns.length; c++) {
      double[] vector = basis[c];
      for (int i = 0; i < count; i++) {
        vector[i] = columns[c][i] / series.scales[i];
      }
      double before = Math.sqrt(dot(vector, vector));
      for (int earlier = 0; earlier < c; earlier++) {
        triangle[earlier][c] = remove(basis[earlier], vector);
      }
      double length = Math.sqrt(dot(vector, vector));
      if (!Double.isFinite(before) || length <= DEPENDENT * before) {
        return Optional.empty();
      }
      for (int i = 0; i < count; i++) {
        vector[i] /= length;
      }
      triangle[c][c] = length;
      coefficients[c] = remove(vector, residuals);
    }
    for (int c = columns.length - 1; c >= 0; c--) {
      for (int later = c + 1; later < columns.length; later++) {
        coefficients[c] -= triangle[c][later] * coefficients[later];
      }
      coefficients[c] /= triangle[c][c];
    }
    return Optional.of(validated(coefficients, basis, residuals, series));
  }

  private static Regression validated(
      double[] coefficients, double[][] basis, double[] residuals, MeanMeasurements series) {
    double errors = 0;
    double least = Double.POSITIVE_INFINITY;
    double most = 0;
    for (int i = 0; i < residuals.length; i++) {
      double leverage = 0;
      for (double[] vector : basis) {
        leverage += vector[i] * vector[i];
      }
      double miss = residuals[i] * series.scales[i];
      boolean decidesAlone = 1 - leverage < DEPENDENT;
      errors += decidesAlone ? 2 : series.error(i, series.values[i] - miss / (1 - leverage));
      least = Math.min(least, Math.abs(series.values[i] - miss));
      most = Math.max(most, Math.abs(series.values[i] - miss));
    }
    boolean exact = Math.sqrt(dot(residuals, residuals)) < EXACT;
    return new Regression(coefficients, exact ? 0 : errors / residuals.length, most / least);
  }

  /** Takes the part along a unit vector out of another vector, and returns its length. */
  private static double remove(double[] unit, double[] vector) {
    double part = dot(unit, vector);
    for (int i = 0; i < vector.length; i++) {
      vector[i] -= part * unit[i];
    }
    return part;
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
