package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.fit.Point;
import io.codaprof.internal.model.language.ModelException;
import java.util.List;

/** Gives measured values a formula over the parameters of their runs. */
public interface Fitter {
  /** An expression of the model language. There is at least one point, and maybe no parameter. */
  String formulaOf(List<Point> points) throws ModelException;
}
