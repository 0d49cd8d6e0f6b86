package io.codaprof.internal.reader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class XmlCursorTest {
  private static final List<String> PIECES =
      List.of(
          "a|1.5| |\t|\n|\r\n|\r|>|'|é|😀|&amp;|&lt;|&quot;|&#10;|&#13;|&#x1F600;"
              .split("\\|", -1));
  private static final List<String> MARKUP =
      List.of("<![CDATA[<&amp;] ]]]>", "<!-- <b> -->", "<?note <?>", "x".repeat(16_300));

  @Test
  void readsWhatTheJdksParserReads() throws Exception {
    DocumentBuilder jdk = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
    Random random = new Random(21);
    for (int i = 0; i < 300; i++) {
      StringBuilder value = new StringBuilder();
      StringBuilder text = new StringBuilder();
      for (int piece = random.nextInt(40); piece > 0; piece--) {
        value.append(PIECES.get(random.nextInt(PIECES.size())));
        List<String> kind = random.nextInt(5) == 0 ? MARKUP : PIECES;
        text.append(kind.get(random.nextInt(kind.size())));
      }
      String document =
          "\uFEFF<?xml version='1.0'?><!-- -->\n<a b='' key = \"%s\" >%s</a >\n<!-- -->"
              .formatted(value, text);
      Element expected = jdk.parse(bytes(document)).getDocumentElement();
      XmlCursor xml = inRoot(document);
      assertThat(xml.attribute("key", "none")).isEqualTo(expected.getAttribute("key"));
      assertThat(xml.text()).isEqualTo(expected.getTextContent());
      assertThat(xml.nextChild()).isFalse();
      List<String> words = new ArrayList<>();
      inRoot(document).words(words::add);
      assertThat(String.join(" ", words))
          .isEqualTo(expected.getTextContent().trim().replaceAll("\\s+", " "));
    }
  }

  @Test
  void acceptsWhatCubesLexerAccepts() throws IOException {
    assertThat(inRoot("<a>&x; &#; & \001</a>").text()).isEqualTo("&x; &#; & \uFFFD");
    assertThat(inRoot("<a/>").text()).isEmpty();
  }

  @Test
  void refusesMalformedDocumentsAndNamesTheLine() {
    for (String rest :
        List.of(
            "</b>",
            "</a><a/>",
            "</a>x",
            "\0</a>",
            "&#0;</a>",
            "<b c='1' c='2'/></a>",
            "<b c=1/></a>",
            "<b c='<'/></a>",
            "<!-- </a>",
            "<![CDATA[</a>",
            "")) {
      assertThatThrownBy(
              () -> {
                XmlCursor xml = inRoot("<a>" + "\n".repeat(20_000) + rest);
                xml.skip();
                xml.nextChild();
              },
              rest)
          .isInstanceOf(Unreadable.class)
          .hasMessageContaining("in line 20001");
    }
  }

  private static XmlCursor inRoot(String document) throws IOException {
    XmlCursor xml = new XmlCursor(bytes(document), Limits.ANCHOR_BYTES);
    assertThat(xml.nextChild()).isTrue();
    return xml;
  }

  private static ByteArrayInputStream bytes(String document) {
    return new ByteArrayInputStream(document.getBytes(StandardCharsets.UTF_8));
  }
}
