package io.codaprof.internal.filter;

import io.codaprof.internal.TextFiles;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** One of Score-P's filter files. */
public final class FilterFile {
  public static final FilterFile NONE = new FilterFile(new byte[0], List.of(), List.of());

  private static final long MOST_BYTES = 64 << 20;

  final Rules files;
  final Rules regions;
  private final byte[] bytes;

  FilterFile(byte[] bytes, List<Rule> files, List<Rule> regions) {
    this.bytes = bytes;
    this.files = new Rules(files);
    this.regions = new Rules(regions);
  }

  public static FilterFile read(String path) throws FilterException {
    File file = new File(path);
    String problem;
    if (!file.exists()) {
      problem = "there is no such file. Give a path that every rank can read";
    } else if (!file.isFile() && !path.equals("/dev/null")) {
      problem = "it is a directory, a pipe or a device. Name a plain file, as every rank reads it";
    } else if (file.length() > MOST_BYTES) {
      problem = "it is larger than 64 MiB. Check that it is the file you meant";
    } else {
      try (InputStream in = new FileInputStream(file)) {
        byte[] bytes = in.readAllBytes();
        FilterParser parser =
            new FilterParser(path, TextFiles.decode(bytes, StandardCharsets.ISO_8859_1));
        parser.parse();
        return new FilterFile(bytes, parser.fileRules, parser.regionRules);
      } catch (IOException e) {
        problem = e.getMessage() + ". Give a file that every rank can read";
      }
    }
    throw new FilterException(
        "cannot read the filter file " + file.getAbsolutePath() + ": " + problem + ".");
  }

  /** The file as it was when it was read. */
  public byte[] bytes() {
    return bytes.clone();
  }
}
