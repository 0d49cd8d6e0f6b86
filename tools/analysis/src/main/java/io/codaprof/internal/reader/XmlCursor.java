package io.codaprof.internal.reader;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingResourceException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Steps through the elements of a document, without a DTD and within the {@link Limits}. */
final class XmlCursor {
  /** Takes the words of a text. The argument is reused. */
  interface WordConsumer {
    void accept(StringBuilder word) throws IOException;
  }

  private static final int MAX_SHARED = 1 << 16;

  private final LenientText text;
  private final XMLStreamReader xml;
  private final Map<Object, Object> shared = new HashMap<>();
  private int depth;

  XmlCursor(InputStream bytes, long maxCharacters) throws IOException {
    text = new LenientText(bytes, maxCharacters);
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    // Newer JDKs default to a depth of 100, and count each "&lt;" against the entity limits.
    for (String limit :
        List.of("maxElementDepth", "totalEntitySizeLimit", "maxGeneralEntitySizeLimit")) {
      factory.setProperty("http://www.oracle.com/xml/jaxp/properties/" + limit, "0");
    }
    try {
      xml = factory.createXMLStreamReader(text);
    } catch (XMLStreamException e) {
      throw explain(e);
    }
  }

  /** Enters the next child of the current element, or leaves that element and returns false. */
  boolean nextChild() throws IOException {
    while (true) {
      int event = next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        return true;
      }
      if (event == XMLStreamConstants.END_ELEMENT || event == XMLStreamConstants.END_DOCUMENT) {
        return false;
      }
    }
  }

  String name() {
    return xml.getLocalName();
  }

  String attribute(String name, String fallback) {
    String value = xml.getAttributeValue(null, name);
    return value == null ? fallback : share(value);
  }

  int id() throws Unreadable {
    String id = xml.getAttributeValue(null, "id");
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
    StringBuilder all = new StringBuilder();
    while (nextText()) {
      all.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
    }
    return share(all.toString());
  }

  /** Leaves the current element, handing on its text word by word. */
  void words(WordConsumer consumer) throws IOException {
    StringBuilder word = new StringBuilder();
    while (nextText()) {
      char[] characters = xml.getTextCharacters();
      int end = xml.getTextStart() + xml.getTextLength();
      for (int i = xml.getTextStart(); i < end; i++) {
        if (characters[i] > ' ') {
          word.append(characters[i]);
        } else if (!word.isEmpty()) {
          consumer.accept(word);
          word.setLength(0);
          text.endToken();
        }
      }
    }
    if (!word.isEmpty()) {
      consumer.accept(word);
    }
  }

  /** Leaves the current element, whatever it holds. */
  void skip() throws IOException {
    int outside = depth - 1;
    while (depth > outside) {
      next();
    }
  }

  /** Leaves the current element, and keeps its pair if it is an {@code attr}. */
  void attrOrSkip(Map<String, String> attributes) throws IOException {
    if (name().equals("attr")) {
      attributes.put(attribute("key", ""), attribute("value", ""));
    }
    skip();
  }

  /** One instance for equal values: a million locations repeat few names and attributes. */
  @SuppressWarnings("unchecked")
  <T> T share(T value) {
    if (shared.size() == MAX_SHARED) {
      shared.clear();
    }
    return (T) shared.computeIfAbsent(value, same -> same);
  }

  void checkNesting(int level) throws Unreadable {
    if (level > Limits.METRIC_AND_SYSTEM_DEPTH) {
      throw Unreadable.beyondLimit(
          "<" + name() + "> is nested more than " + Limits.METRIC_AND_SYSTEM_DEPTH + " deep");
    }
  }

  Unreadable damaged(String cause) {
    return Unreadable.damaged(
        cause + " in line " + xml.getLocation().getLineNumber() + " of its XML");
  }

  private boolean nextText() throws IOException {
    int event = next();
    while (event == XMLStreamConstants.COMMENT
        || event == XMLStreamConstants.PROCESSING_INSTRUCTION) {
      event = next();
    }
    if (event == XMLStreamConstants.START_ELEMENT) {
      throw damaged("an element stands in place of text");
    }
    return event != XMLStreamConstants.END_ELEMENT;
  }

  private int next() throws IOException {
    int event;
    try {
      event = xml.next();
    } catch (XMLStreamException e) {
      throw explain(e);
    } catch (MissingResourceException e) {
      // The JDK lacks the message for some faults in a DOCTYPE.
      throw Unreadable.damaged("its XML is malformed");
    }
    if (event == XMLStreamConstants.DTD) {
      throw new Unreadable("has a DOCTYPE, which no CUBE file has and Coda does not read.");
    } else if (event == XMLStreamConstants.START_ELEMENT) {
      text.endToken();
      if (++depth > Limits.XML_DEPTH) {
        throw Unreadable.beyondLimit("its XML is nested more than " + Limits.XML_DEPTH + " deep");
      }
    } else if (event == XMLStreamConstants.END_ELEMENT) {
      text.endToken();
      depth--;
    }
    return event;
  }

  private IOException explain(XMLStreamException e) {
    if (e.getNestedException() instanceof IOException cause) {
      return cause;
    }
    String line = e.getLocation() == null ? "" : " in line " + e.getLocation().getLineNumber();
    return text.isAtEnd()
        ? new Unreadable(
            "is truncated or damaged: its XML breaks off" + line + ". Copy or record it again.")
        : Unreadable.damaged("its XML is malformed" + line);
  }
}
