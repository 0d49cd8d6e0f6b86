package io.codaprof.internal.output;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Rows, and how to take each column from a row for text, CSV and JSON. */
public final class Sheet<T> {
  /** How text shows a cell. CSV and JSON give numbers in full. */
  public enum Style {
    REAL,
    COUNT,
    COUNT_OR_REAL,
    SHARE,
    RATIO,
    TEXT
  }

  /** A column without a key is only for people, and one without a heading only for programs. */
  private record Column<T>(
      String key, String heading, Style style, Function<T, ?> cell, Predicate<T> lowerBound) {}

  private final String title;
  private final List<T> rows;
  private final int omitted;
  private final List<Column<T>> columns = new ArrayList<>();
  private final List<Column<T>> lastFields = new ArrayList<>();

  public Sheet(List<T> rows) {
    this("", rows, rows);
  }

  /** Shows the first {@code limit} rows. */
  public Sheet(String title, List<T> rows, int limit) {
    this(title, rows.subList(0, Math.min(limit, rows.size())), rows);
  }

  public Sheet(String title, List<T> shown, List<?> all) {
    this.title = title;
    rows = shown;
    omitted = all.size() - shown.size();
  }

  public Sheet<T> column(String key, String heading, Style style, Function<T, ?> cell) {
    columns.add(new Column<>(key, heading, style, cell, row -> false));
    return this;
  }

  /** A column only for people, aligned left. */
  public Sheet<T> left(String heading, Function<T, String> cell) {
    return column("", heading, Style.TEXT, cell);
  }

  /** A column only for people, with numbers that the caller has formatted. */
  public Sheet<T> right(String heading, Function<T, String> cell) {
    return column("", heading, Style.REAL, cell);
  }

  /** A column only for programs. */
  public Sheet<T> field(String key, Function<T, ?> cell) {
    return column(key, "", Style.TEXT, cell);
  }

  /** A field that follows all others, so that scripts find those of earlier releases in place. */
  public Sheet<T> lastField(String key, Function<T, ?> cell) {
    lastFields.add(new Column<>(key, "", Style.TEXT, cell, row -> false));
    return this;
  }

  /** In text, marks the latest column's cell in these rows with a tilde. */
  public Sheet<T> lowerBoundIf(Predicate<T> holds) {
    Column<T> last = columns.remove(columns.size() - 1);
    columns.add(new Column<>(last.key, last.heading, last.style, last.cell, holds));
    return this;
  }

  /** Whether the text has a cell with a tilde. */
  public boolean hasLowerBounds() {
    return columns.stream().anyMatch(column -> rows.stream().anyMatch(column.lowerBound));
  }

  public String title() {
    return title;
  }

  public int omitted() {
    return omitted;
  }

  public Table text() {
    List<Column<T>> shown =
        columns.stream().filter(c -> !c.heading.isEmpty() && hasValues(c)).toList();
    Table table = table(shown, Column::heading);
    for (T row : rows) {
      table.add(
          shown.stream()
              .map(c -> (c.lowerBound.test(row) ? "~" : "") + readable(c.cell.apply(row), c.style))
              .toList());
    }
    return table;
  }

  public Table csv() {
    List<Column<T>> keyed = keyed();
    Table table = table(keyed, Column::key);
    for (T row : rows) {
      table.add(keyed.stream().map(c -> exact(c.cell.apply(row))).toList());
    }
    return table;
  }

  /** Each row's cells by their keys. */
  Stream<Map<String, Object>> objects() {
    List<Column<T>> keyed = keyed();
    return rows.stream()
        .map(
            row -> {
              Map<String, Object> cells = new LinkedHashMap<>();
              keyed.forEach(column -> cells.put(column.key, column.cell.apply(row)));
              return cells;
            });
  }

  private List<Column<T>> keyed() {
    return Stream.concat(columns.stream(), lastFields.stream())
        .filter(column -> !column.key.isEmpty())
        .toList();
  }

  private boolean hasValues(Column<T> column) {
    return rows.isEmpty() || !rows.stream().map(column.cell).allMatch(Sheet::isUnknown);
  }

  private Table table(List<Column<T>> shown, Function<Column<T>, String> heading) {
    return new Table(
        shown.stream()
            .map(c -> new Table.Column(heading.apply(c), c.style != Style.TEXT))
            .toList());
  }

  private static boolean isUnknown(Object cell) {
    return cell instanceof Double number && !Double.isFinite(number);
  }

  private static String exact(Object cell) {
    if (cell instanceof List<?> list) {
      return String.join(" ", list.stream().map(Sheet::exact).toList());
    }
    return cell instanceof Double number ? NumberText.exact(number) : cell.toString();
  }

  private static String readable(Object cell, Style style) {
    if (!(cell instanceof Number number)) {
      return cell.toString();
    }
    return switch (style) {
      case REAL -> NumberText.real(number.doubleValue());
      case COUNT_OR_REAL -> NumberText.real(number.doubleValue()).replaceFirst("\\.000$", "");
      case SHARE -> NumberText.percent(number.doubleValue());
      case RATIO -> NumberText.ratio(number.doubleValue());
      case COUNT, TEXT -> NumberText.count(number.doubleValue());
    };
  }
}
