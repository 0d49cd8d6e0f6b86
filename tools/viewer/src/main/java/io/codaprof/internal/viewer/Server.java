package io.codaprof.internal.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** Serves a subject on loopback, to those who know its address. Login nodes are shared. */
public final class Server implements AutoCloseable {
  /** Opens the files anew, after they have changed. The server closes those that it replaces. */
  public interface Opener {
    Subject open() throws IOException;
  }

  private static final String LOOPBACK = "127.0.0.1";

  /** Any port, since a tunnel may begin on another. A foreign name means DNS rebinding. */
  private static final Pattern LOCAL_HOST =
      Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d{1,5})?");

  private static final int SECRET_BYTES = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final String root;
  private final Routes routes;
  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  private Server(String title, int port) throws IOException {
    byte[] secret = new byte[SECRET_BYTES];
    RANDOM.nextBytes(secret);
    root = "/" + HexFormat.of().formatHex(secret) + "/";
    routes = new Routes(title);
    InetAddress loopback = InetAddress.getAllByName(LOOPBACK)[0];
    // Without it, the body of each answer waits 40 ms for the headers to be acknowledged.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "60");
    try {
      http = HttpServer.create(new InetSocketAddress(loopback, port), 0);
    } catch (BindException e) {
      throw new IOException(
          "cannot listen on port %s (%s). Choose another with --port, or leave that out."
              .formatted(port, e.getMessage()),
          e);
    }
  }

  /**
   * Serves the page at once, so that it loads while the file is read. Port 0 means any free one.
   */
  public static Server start(String title, int port) throws IOException {
    Server server = new Server(title, port);
    server.http.createContext("/", server::handle);
    server.http.setExecutor(server.threads);
    server.http.start();
    return server;
  }

  /** Answers the requests for values, which have waited until now. */
  public void show(Subject subject, Opener again) {
    routes.show(new Readings(subject, again));
  }

  public int port() {
    return http.getAddress().getPort();
  }

  public String url() {
    return "http://" + LOOPBACK + ":" + port() + root;
  }

  @Override
  public void close() {
    http.stop(0);
    routes.close();
    threads.shutdown();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Routes.Answer answer = answer(exchange);
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", answer.type());
      headers.set("Content-Security-Policy", "frame-ancestors 'none'");
      answer.headers().forEach(headers::set);
      headers.set("Referrer-Policy", "no-referrer");
      headers.set("Cache-Control", "no-store");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      boolean empty = answer.body().length == 0 || exchange.getRequestMethod().equals("HEAD");
      exchange.sendResponseHeaders(answer.status(), empty ? -1 : answer.body().length);
      if (!empty) {
        exchange.getResponseBody().write(answer.body());
      }
    }
  }

  private Routes.Answer answer(HttpExchange exchange) {
    List<String> hosts = exchange.getRequestHeaders().getOrDefault("Host", List.of());
    if (hosts.size() != 1 || !LOCAL_HOST.matcher(hosts.get(0)).matches()) {
      return Routes.Answer.refusal(
          403, "Open the viewer as 127.0.0.1 or localhost, through an ssh tunnel if need be.");
    }
    String path = Objects.toString(exchange.getRequestURI().getRawPath(), "");
    String given = path.substring(0, Math.min(path.length(), root.length()));
    if (!MessageDigest.isEqual(root.getBytes(UTF_8), given.getBytes(UTF_8))) {
      return Routes.Answer.refusal(
          404, "Open the whole address that coda view has printed, with its last slash.");
    }
    return routes.answer(
        path.substring(root.length()),
        exchange.getRequestHeaders().getFirst(Routes.READING),
        exchange.getRequestBody());
  }
}
