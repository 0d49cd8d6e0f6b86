package io.codaprof.internal.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Progress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ServerTest {
  private final CubeFile file;
  private final Subject subject;
  private final Server server;
  private final String root;

  ServerTest() throws IOException {
    file = SubjectTest.open("files/kripke.cubex");
    subject = Subject.of(file, Progress.NONE);
    server = Server.start(subject.model.title(), 0);
    server.show(subject, () -> subject);
    root = URI.create(server.url()).getPath();
  }

  @AfterAll
  void stop() throws IOException {
    server.close();
    file.close();
  }

  /** The JDK's clients refuse to set the Host header. */
  private String ask(String host, String path, String body) throws IOException {
    try (Socket socket = new Socket(InetAddress.getAllByName("127.0.0.1")[0], server.port())) {
      socket.setSoTimeout(30_000);
      String request =
          "POST %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\nContent-Length: %s\r\n\r\n%s"
              .formatted(path, host, body.length(), body);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1", "localhost:9", "[::1]:8080"})
  void answersThroughATunnelOnAnyPort(String host) throws IOException {
    assertThat(ask(host, root, ""))
        .startsWith("HTTP/1.1 200")
        .containsIgnoringCase("Referrer-Policy: no-referrer")
        .contains("default-src 'none'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"other.invalid", "localhost.other.invalid", "127.0.0.1:80@other.invalid", ""})
  void refusesOtherNames(String host) throws IOException {
    assertThat(ask(host, root + "model", "")).startsWith("HTTP/1.1 403").doesNotContain("kripke");
  }

  @Test
  void tellsNothingWithoutTheSecret() throws IOException {
    for (String path : List.of("/", "/model", root.substring(0, 32) + "x/model")) {
      assertThat(ask("localhost", path, ""))
          .startsWith("HTTP/1.1 404")
          .doesNotContain("kripke", root);
    }
    assertThat(ask("localhost", root + "model", "")).contains("kripke");
    try (Server other = Server.start("other", 0)) {
      assertThat(other.url())
          .matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/")
          .doesNotContain(root);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{",
        "{}",
        "{\"inclusive\":[-1],\"exclusive\":[]}",
        "{\"inclusive\":[],\"exclusive\":[999999]}"
      })
  void refusesABadSelection(String body) throws IOException {
    assertThat(ask("localhost", root + "locations/0", body)).startsWith("HTTP/1.1 400");
  }

  @Test
  void sendsACellForEachLocation() throws IOException {
    assertThat(ask("localhost", root + "locations/0", "{\"inclusive\":[0],\"exclusive\":[]}"))
        .containsIgnoringCase("Content-Length: " + file.locations().size() * Double.BYTES + "\r\n");
    assertThat(ask("localhost", root + "totals/999", "")).startsWith("HTTP/1.1 404");
  }

  @Test
  void aTakenPortNamesTheRemedy() {
    assertThatThrownBy(() -> Server.start("other", server.port())).hasMessageContaining("--port");
  }
}
