package io.codaprof.internal.cube;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes the dialect of XML that CubeLib's lexer takes: raw UTF-8, the five named entities and no
 * numeric ones, and line feeds only. XML libraries cannot be held to that.
 */
final class XmlOutput {
  private static final int FLUSH_AT = 16 * 1024;
  private static final char REPLACEMENT = '\uFFFD';

  private final TarWriter tar;
  private final StringBuilder pending = new StringBuilder();

  XmlOutput(TarWriter tar) {
    this.tar = tar;
  }

  XmlOutput markup(String markup) {
    pending.append(markup);
    return this;
  }

  XmlOutput number(long number) {
    pending.append(number);
    return this;
  }

  /** Writes text so that it is safe both in an element and between double quotes. */
  XmlOutput text(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = printableAt(text, i);
      switch (c) {
        case '&' -> pending.append("&amp;");
        case '<' -> pending.append("&lt;");
        case '>' -> pending.append("&gt;");
        case '"' -> pending.append("&quot;");
        case '\'' -> pending.append("&apos;");
        default -> pending.append(c);
      }
    }
    return this;
  }

  XmlOutput element(String tag, String text) {
    return markup("<").markup(tag).markup(">").text(text).markup("</").markup(tag).markup(">");
  }

  /** Writes attributes in key order, so that equal content gives equal bytes. */
  XmlOutput attributes(Map<String, String> attributes) {
    Map<String, String> sorted = attributes.size() > 1 ? new TreeMap<>(attributes) : attributes;
    for (Map.Entry<String, String> attribute : sorted.entrySet()) {
      markup("<attr key=\"").text(attribute.getKey());
      markup("\" value=\"").text(attribute.getValue()).markup("\"/>");
    }
    return this;
  }

  void endLine() throws IOException {
    pending.append('\n');
    if (pending.length() >= FLUSH_AT) {
      flush();
    }
  }

  void flush() throws IOException {
    tar.write(pending.toString().getBytes(StandardCharsets.UTF_8));
    pending.setLength(0);
  }

  /** The text as readers will see it. */
  static String printable(String text) {
    char[] chars = new char[text.length()];
    for (int i = 0; i < chars.length; i++) {
      chars[i] = printableAt(text, i);
    }
    return new String(chars);
  }

  private static char printableAt(String text, int i) {
    char c = text.charAt(i);
    if (c >= ' ' && c <= '~') {
      return c;
    }
    if (c == '\t' || c == '\n' || c == '\r') {
      return ' ';
    }
    if (Character.isHighSurrogate(c)) {
      return i + 1 < text.length() && Character.isLowSurrogate(text.charAt(i + 1))
          ? c
          : REPLACEMENT;
    }
    if (Character.isLowSurrogate(c)) {
      return i > 0 && Character.isHighSurrogate(text.charAt(i - 1)) ? c : REPLACEMENT;
    }
    return Character.isISOControl(c) || c > REPLACEMENT ? REPLACEMENT : c;
  }
}
