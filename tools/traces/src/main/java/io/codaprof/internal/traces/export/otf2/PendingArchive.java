package io.codaprof.internal.traces.export.otf2;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.codaprof.internal.FileModes;
import io.codaprof.internal.TemporaryFiles;
import io.codaprof.internal.cube.PendingFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * A temporary directory whose archive appears in the target directory whole or not at all. It
 * replaces only an archive that Coda wrote, and leaves other files there alone.
 */
public final class PendingArchive implements Closeable {
  /** The anchor is the first to go and the last to come, so it never names a mixture. */
  private static final List<String> PARTS =
      List.of(Otf2Archive.ANCHOR, Otf2Archive.DEFINITIONS, Otf2Archive.LOCATIONS);

  private record Move(Path from, Path to) {}

  private final Path target;
  private final boolean force;
  private final Path temporary;

  /** Refuses a target that cannot or may not be written, before the work begins. */
  public PendingArchive(Path directory, boolean force) throws IOException {
    this.target = PendingFile.behindLinks(directory);
    this.force = force;
    check();
    Path home = Files.exists(target) ? target : target.toAbsolutePath().resolveSibling(".");
    refuseIf(!Files.isDirectory(home), "is in no existing directory. Create that first.");
    refuseIf(!Files.isWritable(home), "is where you cannot write. Choose another place.");
    String unique = TemporaryFiles.randomName();
    temporary = FileModes.createPrivateDirectory(home.resolve(".coda-" + unique + ".tmp"));
    Files.createDirectory(path());
  }

  /** Where to write the archive. */
  public Path path() {
    return temporary.resolve("new");
  }

  /** Returns the anchor file, which is the one that tools open. */
  public Path publish() throws IOException {
    if (Files.exists(target)) {
      checkEarlierArchive();
      exchangeParts();
    } else {
      Files.move(path(), target);
    }
    return target.resolve(Otf2Archive.ANCHOR);
  }

  @Override
  public void close() throws IOException {
    TemporaryFiles.deleteTree(temporary);
  }

  private void exchangeParts() throws IOException {
    Deque<Move> moves = new ArrayDeque<>();
    for (String part : PARTS) {
      moves.addFirst(new Move(path().resolve(part), target.resolve(part)));
    }
    for (Move arrival : List.copyOf(moves)) {
      if (Files.exists(arrival.to())) {
        inheritMode(arrival.to(), arrival.from());
        moves.addFirst(new Move(arrival.to(), temporary.resolve(arrival.to().getFileName())));
      }
    }
    Deque<Move> done = new ArrayDeque<>();
    try {
      for (Move move : moves) {
        Files.move(move.from(), move.to());
        done.push(move);
      }
    } catch (IOException e) {
      for (Move move : done) {
        Files.move(move.to(), move.from());
      }
      throw e;
    }
  }

  private static void inheritMode(Path replaced, Path part) throws IOException {
    FileModes.inherit(replaced, part);
    if (Files.isDirectory(replaced) && FileModes.isRestricted(replaced)) {
      Files.getFileAttributeView(part, PosixFileAttributeView.class)
          .setPermissions(Files.getPosixFilePermissions(replaced));
    }
  }

  private void check() throws IOException {
    if (!Files.exists(target)) {
      return;
    }
    refuseIf(!Files.isDirectory(target), "is a file, and an archive is a directory. Name another.");
    checkEarlierArchive();
    try (Stream<Path> entries = Files.list(target)) {
      refuseIf(
          !force && entries.findAny().isPresent(),
          "exists. Choose another name, or add --force to put the archive into it.");
    }
  }

  private void checkEarlierArchive() throws IOException {
    if (PARTS.stream().noneMatch(part -> Files.exists(target.resolve(part), NOFOLLOW_LINKS))) {
      return;
    }
    refuseIf(
        !holdsOwnArchive(),
        "has files named traces* that are not an earlier export. Choose another directory.");
    refuseIf(!force, "exists. Choose another name, or add --force to replace its archive.");
  }

  private boolean holdsOwnArchive() throws IOException {
    Path anchor = target.resolve(Otf2Archive.ANCHOR);
    Path locations = target.resolve(Otf2Archive.LOCATIONS);
    if (!isPlain(anchor)
        || !Otf2Archive.isOwn(anchor)
        || !isPlain(target.resolve(Otf2Archive.DEFINITIONS))
        || !Files.isDirectory(locations, NOFOLLOW_LINKS)) {
      return false;
    }
    try (Stream<Path> files = Files.list(locations)) {
      return files.allMatch(
          file -> isPlain(file) && file.getFileName().toString().matches("\\d+\\.(evt|def)"));
    }
  }

  private static boolean isPlain(Path file) {
    return Files.isRegularFile(file, NOFOLLOW_LINKS);
  }

  private void refuseIf(boolean condition, String problem) throws IOException {
    if (condition) {
      throw new IOException(target + " " + problem);
    }
  }
}
