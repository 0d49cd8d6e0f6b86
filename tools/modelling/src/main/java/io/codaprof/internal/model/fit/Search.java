package io.codaprof.internal.model.fit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.RealVector;

/**
 * Finds the forms that fit. One parameter gets all. With several, the search starts from the usual
 * factors and changes one part of the best forms at a time.
 */
final class Search {
  /** A second term of one parameter has no rarer factors than this, since they all look alike. */
  private static final double COMMON = 3;

  /** The search ends when it has varied this many of the best forms. */
  private static final int KEPT_IN_VIEW = 4;

  private static final int MOST_STEPS = 12;
  private static final int MOST_STARTS = 700;
  private static final int MOST_RESULTS = 80;

  /** A form whose score is this much worse than the best is too improbable to matter. */
  private static final double HOPELESS = 10;

  private final MeanMeasurements series;
  private final List<List<Integer>> usual;
  private final Set<Form> tried = new HashSet<>();
  private final List<Candidate> found = new ArrayList<>();
  private double least = Double.POSITIVE_INFINITY;
  private double mostSquares = Double.POSITIVE_INFINITY;
  private final double[] constantColumn;
  private final double[] relativeValues;

  private Search(MeanMeasurements series) {
    this.series = series;
    constantColumn = series.relativeColumn(List.of());
    relativeValues = series.relativeValues();
    usual = usualProducts(series.design.names.size());
  }

  /** The probable forms, the best first. One of them is testable, given two settings. */
  static List<Candidate> ranked(MeanMeasurements series) {
    Search search = new Search(series);
    Candidate constant = Candidate.of(Form.CONSTANT, series).orElseThrow();
    search.keep(constant);
    if (series.design.names.size() == 1) {
      search.tryAll();
    } else {
      search.climb();
    }
    List<Candidate> best = search.best(MOST_RESULTS);
    return best.stream().anyMatch(Candidate::isTestable)
        ? best
        : Stream.concat(best.stream(), Stream.of(constant)).toList();
  }

  private List<Candidate> best(int count) {
    found.removeIf(each -> each.score > least + HOPELESS);
    found.sort(Comparator.comparingDouble(each -> each.score));
    return List.copyOf(found.subList(0, Math.min(count, found.size())));
  }

  private boolean isSolved() {
    return found.stream().anyMatch(each -> each.exact);
  }

  private void tryAll() {
    List<GrowthFactor> all = GrowthFactor.ALL;
    IntStream.range(0, all.size()).forEach(shape -> consider(List.of(List.of(shape))));
    int[] common =
        IntStream.range(0, all.size()).filter(i -> all.get(i).cost() <= COMMON).toArray();
    for (int a = 0; a < common.length && !isSolved(); a++) {
      for (int b = 0; b < a; b++) {
        consider(List.of(List.of(common[a]), List.of(common[b])));
      }
    }
  }

  private void climb() {
    usual.forEach(product -> consider(List.of(product)));
    if (series.design.names.size() == 2 && !isSolved()) {
      usual.forEach(this::addUsualTo);
    }
    Set<List<List<Integer>>> varied = new HashSet<>();
    for (int step = 0; step < MOST_STEPS && !isSolved(); step++) {
      Optional<List<List<Integer>>> next =
          best(MOST_RESULTS).stream()
              .map(each -> each.form.products())
              .distinct()
              .limit(KEPT_IN_VIEW)
              .filter(products -> !varied.contains(products))
              .findFirst();
      if (next.isEmpty()) {
        return;
      }
      varied.add(next.get());
      vary(next.get());
    }
    // An exact sum may have a term that adds nothing.
    best(1).get(0).form.products().forEach(product -> consider(List.of(product)));
  }

  private void vary(List<List<Integer>> products) {
    for (int t = 0; t < products.size(); t++) {
      List<Integer> product = products.get(t);
      consider(List.of(product));
      addUsualTo(product);
      for (int x = 0; x < product.size(); x++) {
        for (int shape = Form.ABSENT; shape < GrowthFactor.ALL.size(); shape++) {
          List<List<Integer>> changed = new ArrayList<>(products);
          changed.set(t, with(product, x, shape));
          changed.removeIf(each -> Collections.max(each) == Form.ABSENT);
          consider(changed);
        }
      }
    }
  }

  private void addUsualTo(List<Integer> product) {
    usual.forEach(other -> consider(List.of(product, other)));
  }

  private void consider(List<List<Integer>> products) {
    Form plain = new Form(false, products);
    if (!products.isEmpty() && tried.add(plain) && mayFit(products)) {
      Candidate.of(plain, series).ifPresent(this::keep);
      Candidate.of(new Form(true, products), series).ifPresent(this::keep);
    }
  }

  /**
   * A quick test that spares most forms their fit. In the Cholesky factor of the inner products of
   * the columns and the values, the last entry is the length of the residuals.
   */
  private boolean mayFit(List<List<Integer>> products) {
    int last = products.size() + 1;
    RealVector[] columns = new RealVector[last + 1];
    for (int t = 0; t < products.size(); t++) {
      columns[t] = new ArrayRealVector(series.relativeColumn(products.get(t)), false);
    }
    columns[last - 1] = new ArrayRealVector(constantColumn, false);
    columns[last] = new ArrayRealVector(relativeValues, false);
    double[][] inner = new double[last + 1][last + 1];
    for (int a = 0; a <= last; a++) {
      for (int b = 0; b <= a; b++) {
        inner[a][b] = columns[a].dotProduct(columns[b]);
        inner[b][a] = inner[a][b];
      }
      // Keeps the matrix definite where a fit is exact or two columns are alike.
      inner[a][a] = inner[a][a] * (1 + 1e-12) + Double.MIN_NORMAL;
      if (!Double.isFinite(inner[a][a])) {
        return false;
      }
    }
    double length =
        new CholeskyDecomposition(
                new Array2DRowRealMatrix(inner, false), 1, Double.NEGATIVE_INFINITY)
            .getLT()
            .getEntry(last, last);
    return Double.isNaN(length) || length * length < mostSquares;
  }

  private void keep(Candidate candidate) {
    if (candidate.score < least + HOPELESS) {
      found.add(candidate);
      if (candidate.score < least) {
        least = candidate.score;
        // Larger squares cost more than a simpler form can gain.
        mostSquares = candidate.squares * StrictMath.exp(4 * HOPELESS / series.values.length);
      }
    }
  }

  /** The products of usual factors, those of fewer factors first. */
  private static List<List<Integer>> usualProducts(int parameters) {
    List<List<Integer>> products = new ArrayList<>();
    products.add(Collections.nCopies(parameters, Form.ABSENT));
    for (int i = 0; i < products.size() && products.size() < MOST_STARTS; i++) {
      List<Integer> shorter = products.get(i);
      for (int x = parameters - 1; x >= 0 && shorter.get(x) == Form.ABSENT; x--) {
        for (int shape = 0; shape < GrowthFactor.USUAL; shape++) {
          products.add(with(shorter, x, shape));
        }
      }
    }
    return products.subList(1, products.size());
  }

  private static List<Integer> with(List<Integer> product, int parameter, int shape) {
    List<Integer> changed = new ArrayList<>(product);
    changed.set(parameter, shape);
    return changed;
  }
}
