package io.codaprof.internal.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The viewer as one HTML page. The served and the exported page differ only in their data. */
final class Page {
  private static final String START = "import \"coda/main.js\";";

  /** A module from a data URL has no neighbours, so its imports go through the import map. */
  private static final Pattern IMPORT =
      Pattern.compile("\\b((?:from|import)\\s*\\(?\\s*[\"'])\\./");

  private final String body;
  private final String style;
  private final String importMap;

  Page() throws IOException {
    Map<String, String> assets = Assets.read();
    StringBuilder sheets = new StringBuilder();
    Map<String, String> modules = new TreeMap<>();
    assets.forEach(
        (name, text) -> {
          if (name.endsWith(".css")) {
            sheets.append(text);
          } else if (name.endsWith(".js")) {
            String code = IMPORT.matcher(text).replaceAll("$1coda/") + "\n//# sourceURL=" + name;
            modules.put(
                "coda/" + name,
                "data:text/javascript;charset=utf-8;base64," + base64(code.getBytes(UTF_8)));
          }
        });
    String index = Objects.requireNonNull(assets.get("index.html"));
    body = index.replaceFirst("(?s)^.*?<body[^>]*>", "").replaceFirst("(?s)</body>.*", "");
    // A browser hashes the text after it has normalized the line ends.
    style = sheets.toString().replace("\r\n", "\n");
    importMap = new Gson().toJson(Map.of("imports", modules));
  }

  /**
   * The Content-Security-Policy: the page's own code, and no network but a served page's server.
   */
  String policy(boolean served) {
    return "default-src 'none'; script-src %s %s data:; style-src %s; img-src data:; connect-src %s; base-uri 'none'; form-action 'none'"
        .formatted(hash(importMap), hash(START), hash(style), served ? "'self'" : "'none'");
  }

  /** All that comes before embedded data. */
  String opening(String title, boolean served) {
    return """
        <!doctype html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="generator" content="Coda viewer %s">
        <meta http-equiv="Content-Security-Policy" content="%s">
        <meta name="referrer" content="no-referrer">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>%s · Coda</title>
        <link rel="icon" href="data:,">
        <style>%s</style>
        <script type="importmap">%s</script>
        <script type="module">%s</script>
        </head>
        <body data-busy="true">
        %s
        """
        .formatted(
            FileJson.VERSION,
            policy(served),
            title.replace("&", "&amp;").replace("<", "&lt;"),
            style,
            importMap,
            START,
            body);
  }

  String closing() {
    return "</body>\n</html>\n";
  }

  static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  private static String hash(String text) {
    try {
      return "'sha256-"
          + base64(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)))
          + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
