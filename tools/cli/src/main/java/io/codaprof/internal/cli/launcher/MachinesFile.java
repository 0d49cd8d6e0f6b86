package io.codaprof.internal.cli.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.codaprof.internal.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** MPJ's list of hosts: one on each line, and comments after {@code #}. */
public final class MachinesFile {
  private static final int LARGEST_BYTES = 1 << 20;

  /** A name or an address, perhaps after a user. No dash comes first, as in an option of ssh. */
  private static final Pattern HOST =
      Pattern.compile("(\\w[\\w.-]*@)?(\\w[\\w.-]*|\\p{XDigit}*:\\p{XDigit}*:[\\p{XDigit}:.]*)");

  private MachinesFile() {}

  /** The hosts in their order, with repetitions. */
  public static List<String> read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new LaunchException(file + " is a directory. Name a file with one host on each line.");
    }
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(LARGEST_BYTES + 1);
    }
    if (bytes.length > LARGEST_BYTES) {
      throw new LaunchException(file + " is larger than 1 MiB. Name a list of hosts.");
    }
    String text = TextFiles.decode(bytes, UTF_8);
    if (text.indexOf(0) >= 0) {
      throw new LaunchException(file + ": " + TextFiles.NOT_TEXT);
    }
    List<String> hosts = new ArrayList<>();
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      // Byte-order marks and the blanks of web pages are invisible in an editor.
      String host = lines.get(i).split("#", 2)[0].replaceAll("[\\p{Cf}\\h\\x1a]", " ").strip();
      if (HOST.matcher(host).matches()) {
        hosts.add(host);
      } else if (!host.isEmpty()) {
        throw new LaunchException(
            "%s, line %s: '%.80s' is not a host. Write one name or address on each line, and repeat a line for more ranks."
                .formatted(file, i + 1, host));
      }
    }
    if (hosts.isEmpty()) {
      throw new LaunchException(file + " names no host. Write one on each line.");
    }
    return hosts;
  }
}
