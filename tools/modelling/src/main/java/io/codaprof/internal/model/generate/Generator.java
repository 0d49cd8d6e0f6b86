package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.language.Definition;
import io.codaprof.internal.model.language.Evaluator;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.ExpressionParser;
import io.codaprof.internal.model.language.MeasuredAt;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.model.language.ModelFile;
import io.codaprof.internal.model.language.ModelReader;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.profile.ModelMarks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Writes the model of some runs. The text depends on nothing but their content and names. */
public final class Generator {
  private final List<Run> runs;
  private final String metric;
  private final FittedNames fitted;
  private final Context program;
  private final SortedMap<String, Double> parameters = new TreeMap<>();
  private final SortedSet<String> annotations = new TreeSet<>();
  private final Map<String, Definition> definitions = new LinkedHashMap<>();
  private final Names names;
  private final CapturedValues values;
  private final Placeholders placeholders;
  private final PathPools pools;

  private Generator(List<Run> runs, String metric, Fitter fitter) throws ModelException {
    this.runs = runs.stream().sorted(Comparator.comparing(Run::name)).toList();
    this.metric = metric;
    fitted = new FittedNames(fitter);
    program = Context.of(this.runs);
    for (Run run : runs) {
      run.parameters().forEach((name, value) -> parameters.merge(name, value, Math::max));
      annotations.addAll(run.definitions());
    }
    List<String> reserved = new ArrayList<>(parameters.keySet());
    annotations.forEach(text -> reserved.add(text.replaceFirst("(?s)\\s*[(=].*", "")));
    names = new Names(reserved);
    values = new CapturedValues(names);
    placeholders = new Placeholders(values);
    nameFunctions();
    pools = new PathPools(program, names, fitted);
  }

  /** The text of the model file. There is at least one run. */
  public static String generate(List<Run> runs, String metric, Fitter fitter)
      throws ModelException {
    return new Generator(runs, metric, fitter).text();
  }

  private String text() throws ModelException {
    List<String> given = givenDefinitions();
    List<String> functions = new ArrayList<>();
    List<String> sources = new ArrayList<>();
    MeasuredAt.Kind kind =
        program.all().anyMatch(each -> each.first.kind == FoldedBlock.Kind.PATH)
            ? MeasuredAt.Kind.PATH
            : MeasuredAt.Kind.BLOCK;
    for (Context context : program.all().toList()) {
      functions.add("");
      functions.add(
          comment(context.chain() + (context.first.concurrent ? ", on other threads" : "")));
      functions.addAll(function(context));
      sources.add(new MeasuredAt(context.function, kind, context.first.context).text());
    }
    List<String> captured = new ArrayList<>();
    for (CapturedValues.Variable variable : values.variables()) {
      String origin =
          variable.statistic() + " of " + variable.value() + " in " + variable.context().chain();
      String formula = fitted.formulaOf(variable.name(), variable.points());
      captured.add(variable.name() + " = " + formula + "  " + comment(origin));
      sources.add(variable.source().text());
    }
    List<String> lines =
        new ArrayList<>(List.of(ModelReader.HEADER, "metric " + Table.plain(metric)));
    lines.add(
        comment(
            "%s() gives the %s of a mean process, in %s."
                .formatted(ModelFile.PROGRAM, metric, runs.get(0).unit())));
    lines.add(comment("From " + runs.stream().map(Run::name).collect(Collectors.joining(", "))));
    section(lines, "Parameters, at the largest values that were measured", parameterLines());
    section(lines, "Values that the program captured", captured);
    section(lines, "Definitions of the program", given);
    lines.addAll(functions);
    section(lines, "Sums of call paths that are too noisy to be fitted one by one", pools.lines());
    section(lines, "Where 'coda model check' finds the measurements", sources);
    section(lines, "What the formulas were fitted to, which gives the intervals", fitted.lines());
    return String.join("\n", lines) + "\n";
  }

  /** A name that two contexts share says which is meant, as in {@code reduce_in_cg}. */
  private void nameFunctions() {
    Map<String, Long> uses =
        program
            .all()
            .map(each -> Names.identifier(each.name()))
            .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    Map<String, String> distinct =
        Names.distinct(program.all().map(Context::name).collect(Collectors.toSet()));
    Map<String, Set<String>> meanings =
        program
            .all()
            .collect(
                Collectors.groupingBy(
                    each -> inCaller(each, Names::identifier),
                    Collectors.mapping(each -> inCaller(each, name -> name), Collectors.toSet())));
    for (Context context : program.all().toList()) {
      String plain = Names.identifier(context.name());
      Context parent = context.parent;
      if (parent == null) {
        context.function = names.take(ModelFile.PROGRAM);
      } else if (uses.getOrDefault(plain, 0L) == 1 && names.isFree(plain)) {
        context.function = names.take(plain);
      } else {
        String wish = inCaller(context, Names::identifier);
        boolean ambiguous = meanings.getOrDefault(wish, Set.of()).size() > 1;
        context.function =
            names.take(
                ambiguous ? inCaller(context, name -> distinct.getOrDefault(name, name)) : wish);
      }
    }
  }

  private static String inCaller(Context context, UnaryOperator<String> spelling) {
    Context parent = context.parent;

    return spelling.apply(context.name())
        + "_in_"
        + (parent == null || parent.parent == null
            ? ModelFile.PROGRAM
            : spelling.apply(parent.name()));
  }

  private List<String> parameterLines() {
    return parameters.entrySet().stream()
        .map(each -> each.getKey() + " = " + Expression.numeral(each.getValue()))
        .toList();
  }

  private List<String> givenDefinitions() throws ModelException {
    List<String> lines = new ArrayList<>();
    for (String text : annotations) {
      String place = "the definition '" + text + "'";
      String resolved = placeholders.resolve(text, program, program.function, place);
      Definition definition = Definition.parse(resolved, place);
      Definition other = definitions.put(definition.name(), definition);
      if (other != null) {
        throw new ModelException(
            place,
            "%s has the same name. Give it one meaning in all runs.".formatted(other.place()));
      }
      // A folder's name says what the run really had.
      if (!parameters.containsKey(definition.name())) {
        lines.add(resolved);
      }
    }
    return lines;
  }

  private List<String> function(Context context) throws ModelException {
    String head = context.function + "() = ";
    String expression = context.first.expression;
    String place = "the annotation of " + context.chain();
    if (context.first.kind == FoldedBlock.Kind.LOOP) {
      return loop(context, place);
    }
    if (expression.isBlank()) {
      return body(context, Map.of()).lines(head, "");
    }
    String itself =
        Placeholders.refersToItself(context) ? names.take(context.function + "_measured") : "";
    String resolved = placeholders.resolve(expression, context, itself + "()", place);
    ExpressionParser.parse(resolved, place);
    List<String> lines = new ArrayList<>(List.of(head + resolved));
    if (!itself.isEmpty()) {
      lines.addAll(body(context, Map.of()).lines(itself + "() = ", ""));
    }
    return lines;
  }

  private List<String> loop(Context context, String place) throws ModelException {
    if (Placeholders.refersToItself(context)) {
      throw new ModelException(
          place, "a trip count cannot use the model of its own loop. Remove it.");
    }
    String trips = placeholders.resolve(context.first.expression, context, "", place);
    if (trips.isEmpty() && !context.captures(ModelMarks.TRIPS)) {
      throw new ModelException(
          place, "the loop has no trip count. Give it an expression, or count its iterations.");
    }
    Optional<Expression> stated =
        trips.isEmpty() ? Optional.empty() : Optional.of(ExpressionParser.parse(trips, place));
    Map<FoldedBlock, Double> iterations = new HashMap<>();
    for (Context.Sample sample : context.samples) {
      Optional<FoldedBlock.Capture> counted = sample.block().capture(ModelMarks.TRIPS);
      double count = counted.map(FoldedBlock.Capture::sum).orElse(0.0);
      if (counted.isEmpty() && stated.isPresent()) {
        count = sample.block().executions * evaluatorFor(sample.run()).valueOf(stated.get(), place);
      }
      iterations.put(sample.block(), count);
    }
    String name = names.take(context.function + "_trips");
    if (trips.isEmpty()) {
      trips =
          fitted.formulaOf(
              name,
              context.points(
                  each -> iterations.getOrDefault(each.block(), 0.0) / each.block().executions));
    }
    MeasuredBody body = body(context, iterations);
    String head = context.function + "() = " + name + " * ";
    List<String> lines = body.isOneName() ? body.lines(head, "") : body.lines(head + "(", ")");
    lines.add(name + " = " + trips);
    return lines;
  }

  private MeasuredBody body(Context context, Map<FoldedBlock, Double> iterations)
      throws ModelException {
    return new MeasuredBody(context, iterations, names, fitted, pools);
  }

  /** Knows the program's definitions, and the parameters and values of this run. */
  private Evaluator evaluatorFor(Run run) {
    List<Definition> actual = new ArrayList<>(values.valuesIn(run));
    run.parameters().forEach((name, value) -> actual.add(Definition.of(name, value, run.name())));
    return new Evaluator(new ModelFile(metric, definitions, List.of()).with(actual));
  }

  private static void section(List<String> lines, String title, List<String> content) {
    if (!content.isEmpty()) {
      lines.addAll(List.of("", comment(title)));
      lines.addAll(content);
    }
  }

  static String comment(String text) {
    return "# " + Table.plain(text);
  }
}
