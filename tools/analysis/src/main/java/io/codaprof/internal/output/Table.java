package io.codaprof.internal.output;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Rows of text, shown aligned or as CSV. Nothing in a cell can act on a terminal or spreadsheet.
 */
public final class Table {
  /** A heading, and whether its cells are numbers, which align right. */
  record Column(String heading, boolean numeric) {}

  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");
  private static final Pattern NUMBER = Pattern.compile("[+-]?[0-9.]+([eE][+-]?[0-9]+)?");

  private final List<Column> columns;
  private final List<List<String>> rows = new ArrayList<>();

  Table(List<Column> columns) {
    this.columns = List.copyOf(columns);
    rows.add(columns.stream().map(Column::heading).toList());
  }

  void add(List<String> cells) {
    if (cells.size() != columns.size()) {
      throw new IllegalArgumentException(
          cells.size() + " cells for " + columns.size() + " columns");
    }
    rows.add(cells.stream().map(Table::plain).toList());
  }

  /** The aligned lines, with the headings first. */
  public List<String> lines() {
    int[] widths = new int[columns.size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], width(row.get(i)));
      }
    }
    return rows.stream().map(row -> align(row, widths)).toList();
  }

  public void writeText(Appendable out) throws IOException {
    for (String line : lines()) {
      out.append(line).append('\n');
    }
  }

  /** A cell that a spreadsheet would take for a formula gets a leading apostrophe. */
  public void writeCsv(Appendable out) throws IOException {
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        out.append(i == 0 ? "" : ",").append(csv(row.get(i), columns.get(i).numeric()));
      }
      out.append('\n');
    }
  }

  /** The text with U+FFFD for each character that could move a cursor or reorder a line. */
  public static String plain(String text) {
    return CONTROLS.matcher(text).replaceAll("\uFFFD");
  }

  private String align(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String cell = row.get(i);
      boolean numeric = columns.get(i).numeric();
      String padding = numeric || i < widths.length - 1 ? " ".repeat(widths[i] - width(cell)) : "";
      line.append(i == 0 ? "" : "  ").append(numeric ? padding + cell : cell + padding);
    }
    return line.toString().stripTrailing();
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }

  /** One cell of text as {@link #writeCsv} writes it. */
  public static String csvText(String text) {
    return csv(plain(text), false);
  }

  private static String csv(String cell, boolean numeric) {
    boolean formula =
        FORMULA.matcher(cell).lookingAt() && !(numeric && NUMBER.matcher(cell).matches());
    String safe = formula ? "'" + cell : cell;
    boolean quote = safe.contains(",") || safe.contains("\"") || safe.contains(";");
    return quote ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
  }
}
