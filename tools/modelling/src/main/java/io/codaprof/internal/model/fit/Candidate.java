package io.codaprof.internal.model.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.random.RandomDataGenerator;
import org.hipparchus.special.Gamma;

/**
 * A form with the coefficients that give the least squared relative errors, and how probable the
 * measurements make it. Scores are negative logarithms of probabilities, so the lowest wins.
 */
final class Candidate {
  private static final double EXACT = 1e-11;
  private static final double DEPENDENT = 1e-9;

  /** Lets any exact formula beat all others. */
  private static final double EXACT_SCORE = -1e9;

  private static final double COEFFICIENT_COST = 2;
  private static final double SUBTRACTION_COST = 2.5;

  /** For a term that the runs hardly show, and again if it is steep, which ruins a prediction. */
  private static final double FAINT_COST = 1.5;

  /** A term is faint if it is less than this share of every run. */
  private static final double FAINT = 0.15;

  private static final int MOST_TRIES = 20;

  final Form form;
  final MeanMeasurements series;
  final boolean exact;

  /**
   * The score of the measurements, given the form. It is the sum of the scores with which each
   * setting is predicted from those before it, so a coefficient that helps no prediction harms it.
   */
  final double misfit;

  /** The misfit and the rarity of the form. Infinite if the form is not allowed. */
  final double score;

  /** The sum of the squared relative errors, with those that the noise stands for. */
  final double squares;

  private final double[][] columns;
  private final double[] peaks;
  private final QRDecomposition decomposition;
  private final RealMatrix triangle;

  /** The coefficients of the scaled columns: the largest share that each term has of a run. */
  private final double[] shares;

  private final double[] residuals;

  private Candidate(
      Form form,
      MeanMeasurements series,
      double[][] columns,
      double[] peaks,
      QRDecomposition decomposition) {
    this.form = form;
    this.series = series;
    this.columns = columns;
    this.peaks = peaks;
    this.decomposition = decomposition;
    residuals = series.relativeValues();
    shares = decomposition.getSolver().solve(new ArrayRealVector(residuals, false)).toArray();
    triangle = decomposition.getR();
    double sum = 0;
    for (int i = 0; i < residuals.length; i++) {
      for (int t = 0; t < shares.length; t++) {
        residuals[i] -= columns[i][t] * shares[t];
      }
      sum += residuals[i] * residuals[i];
    }
    // Among so many pairs of terms, one fits a single spare setting by chance.
    exact =
        residuals.length - form.size() >= Math.max(1, form.products().size())
            && Math.sqrt(sum) < EXACT;
    squares = sum + series.noiseFreedom * series.noise * series.noise;
    misfit = marginalMisfit();
    score =
        exact
            ? EXACT_SCORE + form.cost() + COEFFICIENT_COST * form.size()
            : misfit + form.cost() + costOfShares();
  }

  /** Empty if the settings do not determine the coefficients. */
  static Optional<Candidate> of(Form form, MeanMeasurements series) {
    int count = series.values.length;
    if (form.size() > count) {
      return Optional.empty();
    }
    double[][] columns = new double[count][form.size()];
    double[] peaks = new double[form.size()];
    for (int t = 0; t < peaks.length; t++) {
      double[] column =
          series.relativeColumn(t < form.products().size() ? form.products().get(t) : List.of());
      for (int i = 0; i < count; i++) {
        peaks[t] = Math.max(peaks[t], Math.abs(column[i]));
      }
      if (!Double.isFinite(peaks[t]) || peaks[t] == 0) {
        return Optional.empty();
      }
      for (int i = 0; i < count; i++) {
        columns[i][t] = column[i] / peaks[t];
      }
    }
    QRDecomposition decomposition =
        new QRDecomposition(new Array2DRowRealMatrix(columns, false), DEPENDENT);
    return decomposition.getSolver().isNonSingular()
        ? Optional.of(new Candidate(form, series, columns, peaks, decomposition))
        : Optional.empty();
  }

  /** Whether there are more settings than coefficients. */
  boolean isTestable() {
    return form.size() < residuals.length;
  }

  /** The marginal likelihood of a linear model whose variance has a scaled inverse-χ² prior. */
  private double marginalMisfit() {
    double half = freedom() / 2;
    double prior = series.noiseFreedom / 2;
    double sum =
        half * StrictMath.log(squares / 2)
            - Gamma.logGamma(half)
            - prior * StrictMath.log(prior * series.noise * series.noise)
            + Gamma.logGamma(prior);
    double normal = Math.sqrt(2 * Math.PI);
    // A share that the runs leave wholly open earns nothing by that.
    double open = normal * Math.sqrt(squares / freedom());
    for (int t = 0; t < shares.length; t++) {
      sum += StrictMath.log(Math.max(Math.abs(triangle.getEntry(t, t)), open) / normal);
    }
    return sum;
  }

  private double freedom() {
    return series.noiseFreedom + residuals.length - form.size();
  }

  /** A time must not turn negative beyond the runs, so only what fades may be subtracted. */
  private double costOfShares() {
    double cost = 0;
    boolean grows = form.products().stream().anyMatch(product -> Form.reaches(product, 0));
    for (int t = 0; t < shares.length; t++) {
      boolean constant = t == form.products().size();
      List<Integer> product = constant ? List.of() : form.products().get(t);
      double share = series.sign * shares[t];
      if (share < 0) {
        if (shares.length != 2 || (constant ? !grows : grows || !form.constant())) {
          return Double.POSITIVE_INFINITY;
        }
        cost += SUBTRACTION_COST;
      } else if (share < FAINT && Form.reaches(product, 0)) {
        cost += Form.reaches(product, 13) ? 2 * FAINT_COST : FAINT_COST;
      }
    }
    return cost;
  }

  List<Term> terms() {
    return termsOf(shares);
  }

  private List<Term> termsOf(double[] someShares) {
    double[] coefficients = new double[peaks.length];
    Arrays.setAll(coefficients, t -> someShares[t] / peaks[t]);
    return form.terms(series.design.names, coefficients);
  }

  /** The mean error at a setting that is left out, or 0 if the fit is exact. */
  double error() {
    if (exact) {
      return 0;
    }
    RealMatrix inverse = decomposition.getSolver().getInverse();
    double sum = 0;
    for (int i = 0; i < residuals.length; i++) {
      double rest = 1 - inverse.getColumnVector(i).dotProduct(new ArrayRealVector(columns[i]));
      double miss = residuals[i] * series.scales[i];
      sum += rest < DEPENDENT ? 2 : series.error(i, series.values[i] - miss / rest);
    }
    return sum / residuals.length;
  }

  /** The largest fitted value over the smallest. */
  double change() {
    double[] fitted = new double[residuals.length];
    Arrays.setAll(fitted, i -> Math.abs(series.values[i] - residuals[i] * series.scales[i]));
    Arrays.sort(fitted);
    return fitted[fitted.length - 1] / fitted[0];
  }

  /** A relative noise that may have given these residuals. With few of them, it may be large. */
  double drawNoise(RandomDataGenerator random) {
    double unseen = MeanMeasurements.USUAL_NOISE * StrictMath.exp((1 - freedom()) / 2);
    return Math.sqrt((squares + unseen * unseen) / random.nextGamma((freedom() + 1) / 2, 2));
  }

  /** Terms that may have given the measurements under this noise. They keep their signs. */
  List<Term> drawTerms(double noise, RandomDataGenerator random) {
    int last = shares.length - 1;
    RealMatrix square = triangle.getSubMatrix(0, last, 0, last);
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      double[] drawn = new double[shares.length];
      Arrays.setAll(drawn, t -> noise * random.nextGaussian());
      RealVector offsets = new ArrayRealVector(drawn, false);
      MatrixUtils.solveUpperTriangularSystem(square, offsets);
      Arrays.setAll(drawn, t -> shares[t] + offsets.getEntry(t));
      if (IntStream.rangeClosed(0, last).allMatch(t -> drawn[t] * shares[t] >= 0)) {
        return termsOf(drawn);
      }
    }
    return terms();
  }
}
