package io.codaprof.internal.reader;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * Steps through the elements of a document, without a DTD and within the {@link Limits}. The JDK's
 * parser refuses some of CUBE's files, and in a cold JVM takes two to six times as long.
 */
final class XmlCursor {
  /** Takes the words of a text. */
  interface WordConsumer {
    void accept(String word) throws IOException;
  }

  private static final int MAX_SHARED = 1 << 16;
  private static final String BYTE_ORDER_MARK = "\357\273\277";

  private final XmlBytes in;
  private final XmlText text;
  private final Map<Object, Object> shared = new HashMap<>();
  private final Deque<String> open = new ArrayDeque<>();

  // Of the latest start tag.
  private String name = "";
  private Map<String, String> attributes = Map.of();
  private boolean closesItself;

  XmlCursor(InputStream bytes, long maxBytes) throws IOException {
    in = new XmlBytes(bytes, maxBytes);
    text = new XmlText(in);
    in.take(BYTE_ORDER_MARK);
  }

  /** Enters the next child of the current element, or leaves that element and returns false. */
  boolean nextChild() throws IOException {
    if (closesItself) {
      closesItself = false;
      open.pop();
      return false;
    }
    if (open.isEmpty()) {
      return enterRoot();
    }
    text.skipToTag();
    if (in.peek(1) == '/') {
      readEndTag();
      return false;
    }
    readStartTag();
    return true;
  }

  String name() {
    return name;
  }

  String attribute(String key, String fallback) {
    String value = attributes.get(key);
    return value == null ? fallback : share(value);
  }

  int id() throws Unreadable {
    String id = attributes.get("id");
    return integer(id == null ? attribute("Id", "") : id);
  }

  int integer(String digits) throws Unreadable {
    try {
      return Integer.parseInt(digits.trim());
    } catch (NumberFormatException e) {
      throw damaged(Unreadable.quote(digits) + " is not a whole number");
    }
  }

  /** Leaves the current element and returns its text. */
  String text() throws IOException {
    String all = closesItself ? "" : text.untilTag();
    leaveText();
    return share(all);
  }

  /** Leaves the current element, handing on its text word by word. */
  void words(WordConsumer consumer) throws IOException {
    for (String word = closesItself ? "" : text.word(); !word.isEmpty(); word = text.word()) {
      consumer.accept(word);
    }
    leaveText();
  }

  /** Leaves the current element, whatever it holds. */
  void skip() throws IOException {
    int outside = open.size() - 1;
    while (open.size() > outside) {
      nextChild();
    }
  }

  /** Leaves the current element, and keeps its pair if it is an {@code attr}. */
  void attrOrSkip(Map<String, String> pairs) throws IOException {
    if (name().equals("attr")) {
      pairs.put(attribute("key", ""), attribute("value", ""));
    }
    skip();
  }

  /** One instance for equal values: a million locations repeat few names and attributes. */
  @SuppressWarnings("unchecked")
  <T> T share(T value) {
    if (shared.size() == MAX_SHARED) {
      shared.clear();
    }
    Object known = shared.putIfAbsent(value, value);
    return known == null ? value : (T) known;
  }

  void checkNesting(int level) throws Unreadable {
    if (level > Limits.METRIC_AND_SYSTEM_DEPTH) {
      throw Unreadable.beyondLimit(
          "<" + name() + "> is nested more than " + Limits.METRIC_AND_SYSTEM_DEPTH + " deep");
    }
  }

  Unreadable damaged(String cause) {
    return Unreadable.damaged(cause + " in line " + in.line() + " of its XML");
  }

  private void leaveText() throws IOException {
    if (nextChild()) {
      throw damaged("an element stands in place of text");
    }
  }

  /** Returns false at the end of a document that has had its root. */
  private boolean enterRoot() throws IOException {
    text.skipOutsideRoot();
    boolean first = name.isEmpty();
    if (in.peek() != (first ? '<' : XmlBytes.END)) {
      throw in.malformed();
    }
    if (first) {
      readStartTag();
    }
    return first;
  }

  private void readStartTag() throws IOException {
    in.skip(1);
    name = text.name();
    attributes = Map.of();
    while (in.skipSpace() && in.peek() != '>' && in.peek() != '/') {
      attributes = attributes.isEmpty() ? new HashMap<>() : attributes;
      String key = text.name();
      in.skipSpace();
      expect('=');
      in.skipSpace();
      if (attributes.put(key, text.value()) != null) {
        throw in.malformed();
      }
    }
    closesItself = in.take("/");
    expect('>');
    in.endToken();
    open.push(name);
    if (open.size() > Limits.XML_DEPTH) {
      throw Unreadable.beyondLimit("its XML is nested more than " + Limits.XML_DEPTH + " deep");
    }
  }

  private void readEndTag() throws IOException {
    in.skip(2);
    if (!text.name().equals(open.pop())) {
      throw in.malformed();
    }
    in.skipSpace();
    expect('>');
    in.endToken();
  }

  private void expect(char wanted) throws IOException {
    if (in.peek() != wanted) {
      throw in.malformed();
    }
    in.skip(1);
  }
}
