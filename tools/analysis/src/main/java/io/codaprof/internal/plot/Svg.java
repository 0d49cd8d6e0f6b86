package io.codaprof.internal.plot;

import io.codaprof.internal.output.Table;
import java.util.List;
import java.util.Locale;

/** A standalone SVG picture on white. Any text stays text. */
public final class Svg {
  /** Which part of a text lies at its position. */
  public enum Anchor {
    START,
    MIDDLE,
    END
  }

  public static final String GRID = "#ddd";

  /** A generous mean, in pixels. The fonts are the viewer's, so no text can be measured. */
  public static final double CHARACTER_WIDTH = 7;

  /** Okabe and Ito's palette, which colour-blind readers tell apart. */
  public static final List<String> COLOURS =
      List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000");

  private final int width;
  private final int height;
  private final StringBuilder body = new StringBuilder();

  /** The title takes the top 30 pixels. */
  public Svg(int width, int height, String title) {
    this.width = width;
    this.height = height;
    element("title", "", escape(title));
    element("rect", "width='100%' height='100%' fill='white'", "");
    String fitting = shorten(title, (int) (width / (1.2 * CHARACTER_WIDTH)));
    text(width / 2.0, 22, Anchor.MIDDLE, " font-size='14' font-weight='bold'", fitting);
  }

  public static String colour(int index) {
    return COLOURS.get(index % COLOURS.size());
  }

  /** The text in at most so many characters, with an ellipsis if it was cut. */
  public static String shorten(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
  }

  public void text(double x, double y, Anchor anchor, String words) {
    text(x, y, anchor, "", words);
  }

  /** Reads upwards, with its middle at this point. */
  public void verticalText(double x, double y, String words) {
    text(-y, x, Anchor.MIDDLE, " transform='rotate(-90)'", words);
  }

  public void line(double x1, double y1, double x2, double y2, String colour) {
    element("path", format("d='M%.1f %.1fL%.1f %.1f' stroke='%s'", x1, y1, x2, y2, colour), "");
  }

  /** A thick line through the points. The dashes are such as {@code 7 3}, or {@code none}. */
  public void curve(double[] x, double[] y, String colour, String dashes) {
    StringBuilder points = new StringBuilder();
    for (int i = 0; i < x.length; i++) {
      points.append(format(" %.1f,%.1f", x[i], y[i]));
    }
    String form = "points='%s' fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s'";
    element("polyline", format(form, points, colour, dashes), "");
  }

  /** A translucent area between two curves. */
  public void band(double[] x, double[] lower, double[] upper, String colour) {
    StringBuilder points = new StringBuilder();
    for (int i = 0; i < x.length; i++) {
      points.append(format(" %.1f,%.1f", x[i], upper[i]));
      points.insert(0, format(" %.1f,%.1f", x[i], lower[i]));
    }
    element("polygon", format("points='%s' fill='%s' fill-opacity='0.18'", points, colour), "");
  }

  /** A browser shows the tip under the pointer. It may be empty. */
  public void box(double x, double y, double across, double down, String colour, String tip) {
    String form = "x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'";
    element("rect", format(form, x, y, across, down, colour), tip(tip));
  }

  public void dot(double x, double y, String outline, String fill, String tip) {
    String form = "cx='%.1f' cy='%.1f' r='3' stroke-width='1.5' stroke='%s' fill='%s'";
    element("circle", format(form, x, y, outline, fill), tip(tip));
  }

  /** The content of the file. */
  public String document() {
    return format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%s' height='%s' viewBox='0 0 %1$s %2$s'"
            + " font-family='sans-serif' font-size='12'>\n%s</svg>\n",
        width, height, body);
  }

  private void text(double x, double y, Anchor anchor, String style, String words) {
    String side = anchor.name().toLowerCase(Locale.ROOT);
    element(
        "text", format("x='%.1f' y='%.1f' text-anchor='%s'%s", x, y, side, style), escape(words));
  }

  private void element(String name, String attributes, String content) {
    body.append(format("<%s %s>%s</%1$s>\n", name, attributes, content));
  }

  private static String tip(String words) {
    return words.isEmpty() ? "" : "<title>" + escape(words) + "</title>";
  }

  /** The words as the text of an element of SVG or HTML. */
  public static String escape(String words) {
    return Table.plain(words)
        .replaceAll("[\\p{Cs}\\uFFFE\\uFFFF]", "\uFFFD") // XML cannot hold these.
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }

  @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are no dependency.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
