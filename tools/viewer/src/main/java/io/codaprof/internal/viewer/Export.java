package io.codaprof.internal.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.Attributes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/**
 * Writes the viewer with its data as one page. The model and each metric are one element of gzipped
 * bytes in Base64, so no name can end it. A metric is doubles: the number of its rows, their call
 * paths, and the exclusive rows. {@code embedded-source.js} reads them.
 */
public final class Export {
  /** What a browser unpacks and merges without a noticeable wait. */
  public static final int LIMIT_MIB = 64;

  private Export() {}

  /** Returns what the page says that it holds and lacks. */
  public static List<String> write(Subject subject, Writer out, Progress progress)
      throws IOException {
    return write(subject, out, progress, (long) LIMIT_MIB << 20);
  }

  static List<String> write(Subject subject, Writer out, Progress progress, long limitBytes)
      throws IOException {
    ExportedMetrics metrics = new ExportedMetrics(subject, limitBytes);
    PageContents contents = PageContents.exported(subject, metrics.namesLeftOut());
    Page page = new Page();
    out.write(page.opening(subject.model.title(), false));
    JsonObject model = withoutArguments(subject.model);
    metrics.markLeftOut(model.getAsJsonArray("metrics"));
    embed("coda-model", new Gson().toJson(model), out);
    embed("coda-contents", contents.json(), out);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    long rows = metrics.rows();
    long done = 0;
    for (Map.Entry<Integer, MetricValues> metric : metrics.kept.entrySet()) {
      int[] paths = metric.getValue().occupied().stream().toArray();
      packed.reset();
      try (OutputStream data = new GZIPOutputStream(packed)) {
        data.write(MetricValues.bytes(new double[] {paths.length}));
        data.write(MetricValues.bytes(Arrays.stream(paths).asDoubleStream().toArray()));
        for (int path : paths) {
          data.write(MetricValues.bytes(metric.getValue().row(path)));
          progress.at(++done, rows);
        }
      }
      embed("coda-metric-" + metric.getKey(), packed, out);
    }
    if (subject.watch.overwrite().isPresent()) {
      throw new IOException(subject.model.title() + " changed while it was read. Export it again.");
    }
    out.write(page.closing());
    return contents.notes();
  }

  /** Whether the file is a page that an export wrote. */
  public static boolean isPage(Path file) throws IOException {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(256), UTF_8)
          .contains("<meta name=\"generator\" content=\"Coda viewer ");
    }
  }

  /** Pages are mailed around, and a program's arguments may hold passwords. */
  private static JsonObject withoutArguments(FileJson model) {
    JsonObject json = new Gson().toJsonTree(model).getAsJsonObject();
    String command = model.attributes().get(Attributes.COMMAND_LINE);
    if (command != null) {
      json.getAsJsonObject("attributes")
          .addProperty(Attributes.COMMAND_LINE, command.split(" ", 2)[0]);
    }
    return json;
  }

  private static void embed(String id, String json, Writer out) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream data = new GZIPOutputStream(packed)) {
      data.write(json.getBytes(UTF_8));
    }
    embed(id, packed, out);
  }

  private static void embed(String id, ByteArrayOutputStream packed, Writer out)
      throws IOException {
    out.write("<script type=\"application/gzip\" id=\"" + id + "\">");
    out.write(Page.base64(packed.toByteArray()));
    out.write("</script>\n");
  }
}
