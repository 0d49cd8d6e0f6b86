package io.codaprof.internal.model.language;

import com.ezylang.evalex.config.ExpressionConfiguration;
import com.ezylang.evalex.config.FunctionDictionaryIfc;
import com.ezylang.evalex.data.EvaluationValue;
import com.ezylang.evalex.functions.AbstractFunction;
import com.ezylang.evalex.functions.FunctionIfc;
import com.ezylang.evalex.functions.FunctionParameter;
import com.ezylang.evalex.parser.ASTNode;
import com.ezylang.evalex.parser.ParseException;
import com.ezylang.evalex.parser.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Has EvalEx parse an expression. Its functions, strings and evaluation are never used. */
public final class ExpressionParser {
  /** Keeps recursion over an expression far from the end of the stack. */
  private static final int DEEPEST = 500;

  private static final int LONGEST = 100_000;

  private static final ExpressionConfiguration SYNTAX =
      ExpressionConfiguration.builder()
          .functionDictionary(new EveryName())
          .arraysAllowed(false)
          .structuresAllowed(false)
          .implicitMultiplicationAllowed(false)
          .build();

  private final String text;
  private final String place;

  private ExpressionParser(String text, String place) {
    this.text = text;
    this.place = place;
  }

  /** Parses an expression. A message about it begins with {@code place}. */
  public static Expression parse(String text, String place) throws ModelException {
    if (text.isBlank()) {
      throw new ModelException(place, "an expression is missing.");
    }
    if (text.length() > LONGEST) {
      throw tooLong(place);
    }
    ASTNode tree;
    try {
      tree = new com.ezylang.evalex.Expression(text, SYNTAX).getAbstractSyntaxTree();
    } catch (ParseException e) {
      String near = text.substring(Math.max(0, Math.min(text.length(), e.getStartPosition() - 1)));
      throw malformed(place, String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT), near);
    } catch (RuntimeException e) {
      // EvalEx runs off the end of its stack on some misplaced commas and parentheses.
      throw malformed(place, "misplaced comma or parenthesis", text);
    }
    return new ExpressionParser(text, place).convert(tree, 0);
  }

  private static ModelException tooLong(String place) {
    return new ModelException(place, "the expression is too long. Give names to its parts.");
  }

  private static ModelException malformed(String place, String problem, String near) {
    String start =
        near.strip().length() > 30 ? near.strip().substring(0, 30) + "..." : near.strip();
    return new ModelException(
        place,
        "%s at '%s'. Write numbers such as 1.5e-6, names, calls and + - * / ^."
            .formatted(problem, start));
  }

  private Expression convert(ASTNode node, int depth) throws ModelException {
    if (depth > DEEPEST) {
      throw tooLong(place);
    }
    if (isPowerOfBareSign(node)) {
      ASTNode sign = node.getParameters().get(0);
      ASTNode power =
          new ASTNode(node.getToken(), sign.getParameters().get(0), node.getParameters().get(1));
      return convert(new ASTNode(sign.getToken(), power), depth + 1);
    }
    List<Expression> parts = new ArrayList<>();
    for (ASTNode part : node.getParameters()) {
      parts.add(convert(part, depth + 1));
    }
    String word = node.getToken().getValue();
    return switch (node.getToken().getType()) {
      case NUMBER_LITERAL -> number(word);
      case VARIABLE_OR_CONSTANT -> new Expression.Reference(word, List.of(), false);
      case FUNCTION -> new Expression.Reference(word, List.copyOf(parts), true);
      case INFIX_OPERATOR -> new Expression.Operation(operator(word), parts.get(0), parts.get(1));
      case PREFIX_OPERATOR ->
          new Expression.Operation(operator(word), new Expression.Constant(0), parts.get(0));
      default -> throw malformed(place, "text in quotes", word);
    };
  }

  /** EvalEx reads -a^b as (-a)^b. Its setting for the usual reading misreads a^-b. */
  private boolean isPowerOfBareSign(ASTNode node) {
    if (!node.getToken().getValue().equals("^") || node.getParameters().isEmpty()) {
      return false;
    }
    Token base = node.getParameters().get(0).getToken();
    return base.getType() == Token.TokenType.PREFIX_OPERATOR
        && openParentheses(
                text.substring(base.getStartPosition(), node.getToken().getStartPosition()))
            == 0;
  }

  /** How many more the text opens than it closes. */
  static int openParentheses(CharSequence text) {
    return text.chars().map(c -> c == '(' ? 1 : c == ')' ? -1 : 0).sum();
  }

  private Operator operator(String symbol) throws ModelException {
    return Operator.written(symbol).orElseThrow(() -> malformed(place, "unknown operator", symbol));
  }

  private Expression number(String digits) throws ModelException {
    try {
      double value = Double.parseDouble(digits);
      if (Double.isInfinite(value)) {
        throw malformed(place, "too large a number", digits);
      }
      return new Expression.Constant(value);
    } catch (NumberFormatException e) {
      throw malformed(place, "malformed number", digits);
    }
  }

  /** Lets any name be called. The model checks the names, once it has all its definitions. */
  private static final class EveryName implements FunctionDictionaryIfc {
    private final FunctionIfc anything = new Anything();

    @Override
    public void addFunction(String name, FunctionIfc function) {
      throw new UnsupportedOperationException("every name is a function already");
    }

    @Override
    public FunctionIfc getFunction(String name) {
      return anything;
    }
  }

  @FunctionParameter(name = "arguments", isVarArg = true)
  private static final class Anything extends AbstractFunction {
    @Override
    public EvaluationValue evaluate(
        com.ezylang.evalex.Expression expression, Token token, EvaluationValue... arguments) {
      throw new UnsupportedOperationException("EvalEx only parses");
    }
  }
}
