package io.codaprof.internal.report.render;

import static io.codaprof.internal.output.Sheet.Style.COUNT;
import static io.codaprof.internal.output.Sheet.Style.SHARE;
import static io.codaprof.internal.output.Sheet.Style.TEXT;

import io.codaprof.analysis.Metric;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.report.Attribute;
import io.codaprof.internal.report.Attribute.Kind;
import io.codaprof.internal.report.AttributeGroup;
import io.codaprof.internal.report.Totals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The tables of {@code --by}. */
record Breakdown(
    Metric metric, List<Attribute> attributes, AttributeGroup whole, Totals visits, int limit) {
  /** The table for people: each value, and indented below it those of the next attribute. */
  Sheet<AttributeGroup> nested() {
    List<AttributeGroup> all = new ArrayList<>();
    collect(whole, all, part -> true);
    Set<AttributeGroup> kept = largest(all);
    List<AttributeGroup> shown = new ArrayList<>();
    collect(whole, shown, part -> kept.contains(part) || part.last().kind() != Kind.VALUE);
    List<String> names = attributes.stream().map(Attribute::name).toList();
    return numbers(new Sheet<>("By " + String.join(", then ", names), shown, all))
        .column("", String.join(" > ", names), TEXT, Breakdown::indented);
  }

  /** The table for programs: one row for each combination of values, so that the rows add up. */
  Sheet<AttributeGroup> flat() {
    List<AttributeGroup> all = List.of(whole);
    for (int level = 0; level < attributes.size(); level++) {
      all = all.stream().flatMap(group -> group.parts().stream()).toList();
    }
    Set<AttributeGroup> kept = largest(all);
    List<AttributeGroup> shown =
        all.stream().filter(row -> kept.contains(row) || isOnlyRemainder(row)).toList();
    Sheet<AttributeGroup> sheet = new Sheet<>("", shown, all);
    Set<String> keys = new HashSet<>(Set.of("", "kind", "value", "share", "visits"));
    for (int level = 0; level < attributes.size(); level++) {
      String key = attributes.get(level).name();
      while (!keys.add(key)) {
        key = "by_" + key;
      }
      int at = level;
      sheet.column(key, "", TEXT, row -> row.values().get(at).text());
    }
    return numbers(sheet.column("kind", "", TEXT, row -> ReportText.key(row.kind())));
  }

  private static boolean isOnlyRemainder(AttributeGroup row) {
    return row.values().stream().noneMatch(value -> value.kind() == Kind.VALUE);
  }

  /** Leaves out a rest that would only repeat the row above it. */
  private static void collect(
      AttributeGroup group, List<AttributeGroup> rows, Predicate<AttributeGroup> wanted) {
    for (AttributeGroup part : group.parts()) {
      boolean repeats =
          !group.values().isEmpty()
              && group.parts().size() == 1
              && (part.last().kind() == Kind.REST
                  || (part.last().kind() == Kind.OVERFLOW && part.last().equals(group.last())))
              && part.parts().stream().allMatch(below -> below.last().kind() != Kind.VALUE);
      if (!repeats && wanted.test(part)) {
        rows.add(part);
        collect(part, rows, wanted);
      }
    }
  }

  private Set<AttributeGroup> largest(List<AttributeGroup> rows) {
    Set<AttributeGroup> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    rows.stream()
        .filter(row -> row.last().kind() == Kind.VALUE || !isOnlyRemainder(row))
        .sorted(Comparator.comparingDouble(row -> -weight(row)))
        .limit(limit)
        .forEach(kept::add);
    return kept;
  }

  /** A group weighs at least as much as each part, so that no part lacks its heading. */
  private static double weight(AttributeGroup group) {
    return Math.max(
        group.size(), group.parts().stream().mapToDouble(Breakdown::weight).max().orElse(0));
  }

  private Sheet<AttributeGroup> numbers(Sheet<AttributeGroup> sheet) {
    boolean shares = metric.kind().isSum() && !isSigned(whole);
    return sheet
        .column(
            "value",
            ReportText.heading(shares ? "total" : "value", metric),
            ReportText.style(metric),
            AttributeGroup::amount)
        .column("share", "%", SHARE, row -> shares ? row.amount() / whole.amount() : Double.NaN)
        .column("visits", "visits", COUNT, this::visitsOf)
        .lowerBoundIf(row -> !Double.isNaN(visitsOf(row)) && visits.isOwnLowerBound(row.entries()));
  }

  private boolean isSigned(AttributeGroup group) {
    return group.amount() < -1e-3 * whole.size() || group.parts().stream().anyMatch(this::isSigned);
  }

  /** Nobody enters the rest, nor an entity that lies above the report's root. */
  private double visitsOf(AttributeGroup row) {
    return row.last().kind() == Kind.REST || row.entries().isEmpty()
        ? Double.NaN
        : row.entries().stream().mapToDouble(visits::own).sum();
  }

  private static String indented(AttributeGroup row) {
    String text =
        switch (row.last().kind()) {
          case VALUE -> row.last().text();
          case REST -> "(none)";
          case OVERFLOW -> "(overflow)";
        };
    return "  ".repeat(row.values().size() - 1) + text;
  }
}
