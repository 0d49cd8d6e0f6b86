package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.language.ModelException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code ${x}} and <code>@{x}</code> in an annotation by names of the model. */
record Placeholders(CapturedValues values) {
  private static final Pattern FORM = Pattern.compile("([$@])\\{([^{}]*)}");

  /** Whether the context's expression uses its own measured model. */
  static boolean refersToItself(Context context) {
    return FORM.matcher(context.first.expression)
        .results()
        .anyMatch(
            each -> each.group(1).equals("@") && each.group(2).strip().equals(context.name()));
  }

  /**
   * @param itself what stands for the context's own name
   */
  String resolve(String text, Context context, String itself, String place) throws ModelException {
    StringBuilder result = new StringBuilder();
    Matcher form = FORM.matcher(text);
    while (form.find()) {
      String inside = form.group(2).strip();
      String replacement =
          form.group(1).equals("$")
              ? value(inside, context, place)
              : inside.equals(context.name()) ? itself : block(inside, context, place);
      form.appendReplacement(result, Matcher.quoteReplacement(replacement));
    }
    return form.appendTail(result).toString().strip().replaceAll("\\s+", " ");
  }

  private String value(String inside, Context context, String place) throws ModelException {
    String[] words = inside.split("\\s*:\\s*", 2);
    return values.nameOf(context, words[0], words.length == 1 ? "mean" : words[1], place);
  }

  private static String block(String name, Context context, String place) throws ModelException {
    return context
            .nearest(each -> each.name().equals(name))
            .orElseThrow(
                () ->
                    new ModelException(
                        place,
                        "no run executed a block '%s'. Check the name in @{}.".formatted(name)))
            .function
        + "()";
  }
}
