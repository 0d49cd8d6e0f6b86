package io.codaprof.internal.report.render;

import com.google.gson.stream.JsonWriter;
import io.codaprof.internal.analysis.NumberText;
import io.codaprof.internal.analysis.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One view's rows, and how to take each column from a row. */
final class Sheet<T> {
  /** How text shows a cell. CSV and JSON give numbers in full. */
  enum Style {
    REAL,
    COUNT,
    COUNT_OR_REAL,
    SHARE,
    RATIO,
    TEXT
  }

  /** A column without a key is only for people, and one without a heading only for programs. */
  private record Column<T>(String key, String heading, Style style, Function<T, ?> cell) {}

  private final String title;
  private final List<T> rows;
  private final int omitted;
  private final List<Column<T>> columns = new ArrayList<>();

  /** Shows the first {@code limit} rows. */
  Sheet(String title, List<T> rows, int limit) {
    this(title, rows.subList(0, Math.min(limit, rows.size())), rows);
  }

  Sheet(String title, List<T> shown, List<?> all) {
    this.title = title;
    rows = shown;
    omitted = all.size() - shown.size();
  }

  Sheet<T> column(String key, String heading, Style style, Function<T, ?> cell) {
    columns.add(new Column<>(key, heading, style, cell));
    return this;
  }

  String title() {
    return title;
  }

  int omitted() {
    return omitted;
  }

  Table text() {
    List<Column<T>> shown =
        columns.stream().filter(c -> !c.heading.isEmpty() && hasValues(c)).toList();
    Table table = table(shown, Column::heading);
    for (T row : rows) {
      table.add(shown.stream().map(c -> readable(c.cell.apply(row), c.style)).toList());
    }
    return table;
  }

  Table csv() {
    List<Column<T>> keyed = keyed();
    Table table = table(keyed, Column::key);
    for (T row : rows) {
      table.add(keyed.stream().map(c -> exact(c.cell.apply(row))).toList());
    }
    return table;
  }

  void json(JsonWriter json) throws IOException {
    List<Column<T>> keyed = keyed();
    json.beginArray();
    for (T row : rows) {
      json.beginObject();
      for (Column<T> column : keyed) {
        value(json.name(column.key), column.cell.apply(row));
      }
      json.endObject();
    }
    json.endArray();
  }

  static void value(JsonWriter json, Object cell) throws IOException {
    if (cell instanceof List<?> list) {
      json.beginArray();
      for (Object each : list) {
        value(json, each);
      }
      json.endArray();
    } else if (cell instanceof Number) {
      json.jsonValue(isUnknown(cell) ? "null" : exact(cell));
    } else if (cell instanceof Boolean flag) {
      json.value(flag);
    } else {
      json.value(cell.toString());
    }
  }

  private List<Column<T>> keyed() {
    return columns.stream().filter(column -> !column.key.isEmpty()).toList();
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
