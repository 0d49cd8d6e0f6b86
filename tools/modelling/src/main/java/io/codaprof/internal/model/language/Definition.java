package io.codaprof.internal.model.language;

import java.util.HashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A variable or a function. A variable is a function without parameters.
 *
 * @param place where it stands, for messages
 */
public record Definition(String name, List<String> parameters, Expression body, String place) {
  public static final String NAME = "[\\p{L}_][\\p{L}\\p{Nd}_]*";

  private static final Pattern FORM =
      Pattern.compile("\\s*(" + NAME + ")\\s*(?:\\(([^()]*)\\))?\\s*=(?!=)(.*)", Pattern.DOTALL);

  public static Definition of(String name, double value, String place) {
    return new Definition(name, List.of(), new Expression.Constant(value), place);
  }

  /** Reads such as {@code n = 4} or {@code snd(n) = latency + n / bandwidth}. */
  public static Definition parse(String text, String place) throws ModelException {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw new ModelException(
          place, "this is no definition. Write 'name = expression' or 'name(a, b) = expression'.");
    }
    String list = form.group(2) == null ? "" : form.group(2).strip();
    List<String> parameters = list.isEmpty() ? List.of() : List.of(list.split("\\s*,\\s*", -1));
    if (!parameters.stream().allMatch(each -> each.matches(NAME))
        || new HashSet<>(parameters).size() < parameters.size()) {
      throw new ModelException(
          place, "the parameters of '%s' must be different names.".formatted(form.group(1)));
    }
    return new Definition(
        form.group(1), parameters, ExpressionParser.parse(form.group(3), place), place);
  }

  /** The variables and calls in the body, but for those of its own parameters. */
  public List<Expression.Reference> references() {
    return body.all()
        .filter(Expression.Reference.class::isInstance)
        .map(Expression.Reference.class::cast)
        .filter(each -> !isParameter(each))
        .toList();
  }

  public boolean isParameter(Expression.Reference reference) {
    return !reference.called() && parameters.contains(reference.name());
  }
}
