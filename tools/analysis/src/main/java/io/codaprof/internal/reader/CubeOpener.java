package io.codaprof.internal.reader;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.finalization.RunMarker;
import io.codaprof.internal.opening.FileOpener;
import io.codaprof.internal.snapshot.SnapshotStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a profile, tells its format from its first bytes, and opens it. */
public final class CubeOpener implements FileOpener {
  private static final String DEFAULT_NAME = "profile.cubex";

  @Override
  public CubeFile open(Path given) throws CubeFileException {
    Path path = given;
    try {
      path = Files.isDirectory(given) ? profileIn(given) : given;
      if (!Files.isRegularFile(path)) {
        throw new Unreadable(
            Files.exists(path)
                ? "is not a regular file. Save it to one first."
                : "does not exist.");
      }
      return openFile(path);
    } catch (IOException e) {
      throw Unreadable.explain(path, e);
    } catch (OutOfMemoryError e) {
      // The half-built definitions are garbage by now.
      throw Unreadable.explain(
          path,
          new Unreadable("defines more than fits into memory. Raise -Xmx, for coda in JAVA_OPTS."));
    }
  }

  private static Path profileIn(Path directory) throws IOException {
    if (Files.exists(directory.resolve(DEFAULT_NAME))) {
      return directory.resolve(DEFAULT_NAME);
    }
    List<Path> files;
    try (Stream<Path> entries = Files.list(directory)) {
      files = entries.filter(CubeOpener::isProfile).sorted().toList();
    }
    Optional<String> unfinished = RunMarker.read(directory);
    if (unfinished.isPresent() && new SnapshotStore(directory).files(unfinished.get()).isEmpty()) {
      throw new Unreadable(
          "holds no profile of its latest run, which is still going or died before it saved anything."
              + " Earlier profiles are in its folders earlier-*; name one to read it.");
    }
    // Other CUBE files beside the snapshots of the latest run were made from an earlier one.
    if ((files.isEmpty() || unfinished.isPresent()) && hasSnapshots(directory)) {
      throw new Unreadable(
          "holds only snapshots. Build a profile with 'coda recover " + directory + "'.");
    }
    if (files.isEmpty()) {
      throw new Unreadable(
          "holds no .cubex, .cube or .cube.gz file. Name a profile or its directory.");
    }
    if (files.size() > 1) {
      throw new Unreadable(
          "holds " + files.size() + " CUBE files. Name one, such as " + files.get(0) + ".");
    }
    return files.get(0);
  }

  private static boolean hasSnapshots(Path directory) {
    try (Stream<Path> entries =
        Files.walk(directory.resolve("snapshots"), 2, FileVisitOption.FOLLOW_LINKS)) {
      return entries.anyMatch(entry -> entry.toString().endsWith(".snapshot"));
    } catch (IOException | UncheckedIOException missingOrUnreadable) {
      return false;
    }
  }

  private static boolean isProfile(Path entry) {
    String name = String.valueOf(entry.getFileName());
    return !name.startsWith("._")
        && name.matches("(?s).*\\.cubex?(\\.gz)?")
        && Files.isRegularFile(entry);
  }

  private static CubeFile openFile(Path path) throws IOException {
    FileStamp stamp = FileStamp.of(path);
    Storage file = Storage.open(path);
    // Keeps the file or the spool, whichever has the rows, open on success only.
    Storage rows = file;
    boolean opened = false;
    try {
      ByteRange whole = new ByteRange("the file", file, 0, file.length());
      byte[] head;
      try (InputStream in = whole.content()) {
        head = in.readNBytes(TarIndex.BLOCK);
      }
      boolean xml = isXml(head);
      FileContents definitions;
      if (xml || whole.isGzipped()) {
        rows = Storage.temporary();
        try (file;
            InputStream in = whole.content()) {
          definitions =
              xml
                  ? FileContents.ofDocument(in, rows)
                  : FileContents.ofArchive(new TarIndex(rows, in).members());
        }
      } else {
        definitions = FileContents.ofArchive(new TarIndex(file, null).members());
      }
      CubeFile cube = new OpenCube(path, stamp, definitions, rows);
      opened = true;
      return cube;
    } finally {
      if (!opened) {
        rows.close();
      }
    }
  }

  /** Tells XML from tar, and refuses all else. */
  private static boolean isXml(byte[] head) throws Unreadable {
    String text = new String(head, StandardCharsets.UTF_8).replace("\uFEFF", "").stripLeading();
    if (text.startsWith("<?xml") || text.startsWith("<cube")) {
      return true;
    } else if (TarIndex.isHeader(head)) {
      return false;
    } else if (head.length == 0) {
      throw new Unreadable("is empty. Copy or record it again.");
    }
    throw text.matches("(?s)(\\d+\\.(data|index)|anchor\\.xml|remapping\\.spec)\0.*")
            && head.length < TarIndex.BLOCK
        ? Unreadable.truncated("it ends inside a tar header")
        : Unreadable.foreign();
  }
}
