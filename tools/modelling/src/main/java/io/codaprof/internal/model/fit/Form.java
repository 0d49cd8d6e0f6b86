package io.codaprof.internal.model.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A formula without its coefficients.
 *
 * @param products its terms but the constant. Each gives every parameter that varies an index into
 *     {@link GrowthFactor#ALL}, or {@link #ABSENT}.
 */
record Form(boolean constant, List<List<Integer>> products) {
  static final int ABSENT = -1;
  static final Form CONSTANT = new Form(true, List.of());

  Form {
    // The order of a sum must not make two forms of one.
    if (products.size() == 2 && products.get(0).hashCode() > products.get(1).hashCode()) {
      products = List.of(products.get(1), products.get(0));
    }
  }

  int size() {
    return products.size() + (constant ? 1 : 0);
  }

  /** How much evidence its factors need. */
  double cost() {
    double cost = 0;
    for (List<Integer> product : products) {
      for (int shape : product) {
        cost += shape == ABSENT ? 0 : GrowthFactor.ALL.get(shape).cost();
      }
    }
    return cost;
  }

  /** Whether the product has a factor with at least this exponent. */
  static boolean reaches(List<Integer> product, int twelfths) {
    for (int shape : product) {
      if (shape != ABSENT && GrowthFactor.ALL.get(shape).twelfths() >= twelfths) {
        return true;
      }
    }
    return false;
  }

  /** The coefficients are those of the products, and then the constant. */
  List<Term> terms(List<String> names, double[] coefficients) {
    List<Term> terms = new ArrayList<>();
    for (int t = 0; t < size(); t++) {
      SortedMap<String, GrowthFactor> factors = new TreeMap<>();
      for (int x = 0; t < products.size() && x < names.size(); x++) {
        int shape = products.get(t).get(x);
        if (shape != ABSENT) {
          factors.put(names.get(x), GrowthFactor.ALL.get(shape));
        }
      }
      terms.add(new Term(coefficients[t], factors));
    }
    return terms;
  }
}
