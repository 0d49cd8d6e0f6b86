package io.codaprof.internal.reader;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Reads names, values and character data from UTF-8. Like CUBE's own lexer, it accepts bare
 * ampersands and control characters.
 */
final class XmlText {
  private static final int LONGEST_REFERENCE = 16;
  private static final String[] ENTITIES = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
  private static final String CHARACTERS = "&<>\"'";

  private final XmlBytes in;
  private byte[] bytes = new byte[256];
  private int length;
  private boolean inCdata;

  /** By a hash, the latest short texts, since most of them recur. */
  private final String[] recent = new String[1024];

  private final byte[][] recentBytes = new byte[recent.length][];

  XmlText(XmlBytes in) {
    this.in = in;
  }

  String name() throws IOException {
    length = 0;
    for (int next = in.peek(); isInName(next); next = in.peek()) {
      add(next);
      in.skip(1);
    }
    if (length == 0) {
      throw in.malformed();
    }
    return collected();
  }

  /** An attribute's value, between quotation marks. */
  String value() throws IOException {
    int quote = in.peek();
    if (quote != '"' && quote != '\'') {
      throw in.malformed();
    }
    in.skip(1);
    length = 0;
    for (int next = in.peek(); next != quote; next = in.peek()) {
      if (next == '<') {
        throw in.malformed();
      }
      addNext(next);
      if (next < ' ' && XmlBytes.isSpace(next)) {
        bytes[length - 1] = ' ';
      }
    }
    in.skip(1);
    return collected();
  }

  /** The character data up to the next tag. */
  String untilTag() throws IOException {
    collect(false);
    return collected();
  }

  /** The next word of the character data, which is empty at the next tag. */
  String word() throws IOException {
    collect(true);
    in.endToken();
    return new String(bytes, 0, length, StandardCharsets.UTF_8);
  }

  void skipToTag() throws IOException {
    in.skipSpace();
    collect(false);
  }

  /** Steps over all that may stand before and after the root element. */
  void skipOutsideRoot() throws IOException {
    do {
      in.skipSpace();
    } while (skipRemark());
  }

  private void collect(boolean oneWord) throws IOException {
    length = 0;
    while (true) {
      int next = in.peek();
      if (next == '<' && !inCdata) {
        int second = in.peek(1);
        if (second != '!' && second != '?') {
          return;
        }
        inCdata = in.take("<![CDATA[");
        if (!inCdata && !skipRemark()) {
          throw in.malformed();
        }
      } else if (inCdata && in.take("]]>")) {
        inCdata = false;
      } else {
        addNext(next);
        if (oneWord && XmlBytes.isSpace(bytes[length - 1]) && --length > 0) {
          return;
        }
      }
    }
  }

  /** Steps over a comment or a processing instruction, if one comes next. */
  private boolean skipRemark() throws IOException {
    if (in.take("<!DOCTYPE")) {
      throw new Unreadable("has a DOCTYPE, which no CUBE file has and Coda does not read.");
    }
    String close = in.take("<!--") ? "-->" : in.take("<?") ? "?>" : null;
    while (close != null && !in.take(close)) {
      if (in.peek() <= 0) {
        throw in.malformed();
      }
      in.skip(1);
    }
    return close != null;
  }

  private void addNext(int next) throws IOException {
    if (next >= ' ' && (next != '&' || inCdata)) {
      add(next);
      in.skip(1);
    } else if (next == '&') {
      addCodePoint(reference());
    } else if (next <= 0) {
      // NUL marks a hole in the file.
      throw in.malformed();
    } else if (XmlBytes.isSpace(next)) {
      in.skip(next == '\r' && in.peek(1) == '\n' ? 2 : 1);
      add(next == '\r' ? '\n' : next);
    } else {
      in.skip(1);
      addCodePoint('\uFFFD');
    }
  }

  /** Steps over a reference, or over an ampersand that begins none. */
  private int reference() throws IOException {
    for (int i = 0; i < ENTITIES.length; i++) {
      if (in.take(ENTITIES[i])) {
        return CHARACTERS.charAt(i);
      }
    }
    int radix = in.peek(2) == 'x' ? 16 : 10;
    int first = radix == 16 ? 3 : 2;
    int at = first;
    long code = 0;
    for (; at < LONGEST_REFERENCE - 1 && Character.digit(in.peek(at), radix) >= 0; at++) {
      code = code * radix + Character.digit(in.peek(at), radix);
    }
    if (in.peek(1) != '#' || at == first || in.peek(at) != ';') {
      in.skip(1);
      return '&';
    }
    if (code > Character.MAX_CODE_POINT
        || (code < ' ' && !XmlBytes.isSpace((int) code))
        || (code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE)) {
      throw in.malformed();
    }
    in.skip(at + 1);
    return (int) code;
  }

  private void addCodePoint(int code) {
    for (byte each : Character.toString(code).getBytes(StandardCharsets.UTF_8)) {
      add(each);
    }
  }

  private void add(int value) {
    if (length == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * length);
    }
    bytes[length++] = (byte) value;
  }

  private String collected() {
    if (length > 64) {
      return new String(bytes, 0, length, StandardCharsets.UTF_8);
    }
    int hash = 0;
    for (int i = 0; i < length; i++) {
      hash = 31 * hash + bytes[i];
    }
    int slot = hash & (recent.length - 1);
    byte[] known = recentBytes[slot];
    boolean same = known != null && known.length == length;
    for (int i = 0; same && i < length; i++) {
      same = known[i] == bytes[i];
    }
    if (!same) {
      recentBytes[slot] = Arrays.copyOf(bytes, length);
      recent[slot] = new String(bytes, 0, length, StandardCharsets.UTF_8);
    }
    return recent[slot];
  }

  private static boolean isInName(int value) {
    return (value >= 'a' && (value <= 'z' || value >= 0x80))
        || (value >= 'A' && value <= 'Z')
        || (value >= '-' && value <= ':' && value != '/')
        || value == '_';
  }
}
