package io.codaprof.internal.filter;

import io.codaprof.internal.filter.Verdict.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the user said about what to measure. Thread-safe. */
public final class CodeSelection {
  public static final CodeSelection EVERYTHING =
      new CodeSelection(FilterFile.NONE, List.of(), List.of(), List.of());

  private final FilterFile filter;
  private final Rules includes;
  private final Rules excludes;
  private final List<Glob> explained = new ArrayList<>();

  // A pattern that ends in a plain method name says which classes it means; the others may not.
  private final List<Glob> explainedOwners = new ArrayList<>();
  private final List<Glob> explainedAnywhere = new ArrayList<>();

  private final Verdict notIncluded;
  private final boolean hasRules;

  public CodeSelection(
      FilterFile filter, List<String> include, List<String> exclude, List<String> explain) {
    this.filter = filter;
    this.includes = includes(include);
    List<Rule> excluding = new ArrayList<>();
    for (String pattern : exclude) {
      excluding.add(new Rule(pattern, false, Kind.EXCLUDED, "exclude=" + pattern));
    }
    this.excludes = new Rules(excluding);
    for (String pattern : explain) {
      explained.add(new Glob(pattern));
      String name = withoutParameters(pattern);
      if (name.contains(".") && new Glob(name.substring(name.lastIndexOf('.') + 1)).isPlain()) {
        explainedOwners.add(new Glob(qualifier(name)));
      } else {
        explainedAnywhere.add(new Glob(pattern));
      }
    }
    this.notIncluded =
        new Verdict(Kind.EXCLUDED, "not matched by include=" + String.join(",", include));
    this.hasRules =
        !(include.isEmpty()
            && exclude.isEmpty()
            && filter.files.isEmpty()
            && filter.regions.isEmpty());
  }

  /** Order means nothing in this list, so the stronger wishes go last, where they decide. */
  private static Rules includes(List<String> patterns) {
    List<Rule> rules = new ArrayList<>();
    for (Kind strength : List.of(Kind.DEFAULT, Kind.INCLUDED, Kind.NAMED)) {
      for (String pattern : patterns) {
        Kind kind = pattern.endsWith(".*") ? Kind.INCLUDED : Kind.NAMED;
        Rule rule = new Rule(pattern, false, kind, "include=" + pattern);
        if (rule.verdict.kind() == strength) {
          rules.add(rule);
        }
      }
    }
    return new Rules(rules);
  }

  public FilterFile filter() {
    return filter;
  }

  /**
   * What can be said before a class is parsed. It is excluded only if the lists of patterns exclude
   * all of it, and included if a rule may ask for one of its methods.
   */
  public Verdict ofClass(String className) {
    if (!hasRules) {
      return Verdict.NO_RULE;
    }
    String members = className + ".";
    Verdict excluded = null;
    for (Rule rule : excludes.all) {
      if (rule.glob.matches(className) || rule.glob.matchesAllFrom(members)) {
        excluded = rule.matched();
      }
    }
    boolean admitted = includes.isEmpty();
    Rule asking = null;
    for (Rule rule : includes.all) {
      if (rule.glob.matches(className) || rule.glob.matchesSomeFrom(members)) {
        admitted = true;
        asking = rule.asksForSomething() ? rule : asking;
      }
    }
    if (excluded != null || !admitted) {
      return excluded != null ? excluded : notIncluded;
    }
    asking = asking != null ? asking : filter.regions.askingFrom(members);
    asking = asking != null ? asking : askingForFilesOf(className);
    return asking == null
        ? Verdict.NO_RULE
        : new Verdict(Kind.INCLUDED, "may be included by " + asking.origin);
  }

  private @Nullable Rule askingForFilesOf(String className) {
    String directory = className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/');
    Rule rule = filter.files.askingFrom(directory);
    return rule != null ? rule : filter.files.askingFrom("/" + directory);
  }

  /**
   * The verdict on a method.
   *
   * @param className such as {@code org.example.Outer$Inner}
   * @param displayName the class and the method, and for an overload its parameter types
   * @param sourceFile such as {@code org/example/Outer.java}, or empty
   */
  public Verdict ofMethod(
      String className,
      String methodName,
      String displayName,
      String descriptor,
      String sourceFile) {
    if (!hasRules) {
      return Verdict.NO_RULE;
    }
    boolean overload = displayName.length() != className.length() + 1 + methodName.length();
    String name = overload ? className + "." + methodName : displayName;
    String[] forms = overload ? new String[] {name, displayName} : new String[] {name};
    Verdict verdict = Verdict.NO_RULE;
    if (!includes.isEmpty() || !excludes.isEmpty()) {
      String[] withClass = Arrays.copyOf(forms, forms.length + 1);
      withClass[forms.length] = className;
      verdict =
          or(excludes.decide("", withClass), Verdict.NO_RULE)
              .and(or(includes.decide("", withClass), includes.isEmpty() ? verdict : notIncluded));
    }
    return verdict.and(filtered(sourceFile, name + descriptor, forms));
  }

  /** The verdict on a region of the API, to which only the filter file applies. */
  public Verdict ofRegion(String name, String sourceFile) {
    return filtered(sourceFile, name, name);
  }

  private Verdict filtered(String sourceFile, String mangled, String... forms) {
    Verdict byName = or(filter.regions.decide(mangled, forms), Verdict.NO_RULE);
    if (sourceFile.isEmpty() || filter.files.isEmpty()) {
      return byName;
    }
    // Score-P sees whole paths, so its users write */org/*, which needs the slash.
    Verdict byFile = filter.files.decide("", sourceFile, "/" + sourceFile);
    return or(byFile, Verdict.NO_RULE).and(byName);
  }

  /** Whether the user wants to hear of this class, or may want to of one of its methods. */
  public boolean explainsClass(String className) {
    for (Glob glob : explainedAnywhere) {
      if (glob.matchesSomeFrom(className + ".")) {
        return true;
      }
    }
    return anyMatches(explained, className) || anyMatches(explainedOwners, className);
  }

  /** Whether the user wants to hear of the method with this display name. */
  public boolean explainsMethod(String displayName) {
    if (explained.isEmpty()) {
      return false;
    }
    String name = withoutParameters(displayName);
    return anyMatches(explained, displayName)
        || anyMatches(explained, name)
        || anyMatches(explained, qualifier(name));
  }

  private static boolean anyMatches(List<Glob> globs, String name) {
    for (Glob glob : globs) {
      if (glob.matches(name)) {
        return true;
      }
    }
    return false;
  }

  /** The rules that have matched nothing so far, each with its place. */
  public List<String> idleRules() {
    List<String> idle = new ArrayList<>();
    for (Rules rules : List.of(includes, excludes, filter.files, filter.regions)) {
      for (Rule rule : rules.all) {
        if (!rule.hasMatched && !rule.glob.isBareStar()) {
          idle.add(rule.origin);
        }
      }
    }
    return idle;
  }

  private static String withoutParameters(String name) {
    int open = name.indexOf('(');
    return open < 0 ? name : name.substring(0, open);
  }

  private static String qualifier(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }

  private static Verdict or(@Nullable Verdict verdict, Verdict otherwise) {
    return verdict != null ? verdict : otherwise;
  }
}
