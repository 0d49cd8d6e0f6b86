package io.codaprof.internal.traces.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.codaprof.internal.output.ScratchFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Texts that grow side by side and are written one after another. Most waits in a temporary file.
 */
final class GroupedText implements Closeable {
  private record Piece(long offset, int length) {}

  private final FileChannel spool;
  private final int mostPending;
  private final List<Group> groups = new ArrayList<>();
  private long pending;

  /** One of the texts. */
  final class Group {
    private final List<Piece> pieces = new ArrayList<>();
    private StringBuilder rest = new StringBuilder();

    void append(CharSequence text) throws IOException {
      rest.append(text);
      pending += text.length();
      if (pending > mostPending) {
        for (Group group : groups) {
          group.spill();
        }
        pending = 0;
      }
    }

    private void spill() throws IOException {
      if (!rest.isEmpty()) {
        byte[] bytes = rest.toString().getBytes(UTF_8);
        pieces.add(new Piece(spool.position(), bytes.length));
        Channels.newOutputStream(spool).write(bytes);
        rest = new StringBuilder();
      }
    }
  }

  /** Keeps at most about so many characters in memory. */
  GroupedText(Path directory, int mostPending) throws IOException {
    this.mostPending = mostPending;
    spool = ScratchFile.open(directory);
  }

  Group newGroup() {
    Group group = new Group();
    groups.add(group);
    return group;
  }

  /** Nothing may be appended afterwards. */
  void writeTo(Writer out) throws IOException {
    for (Group group : groups) {
      for (Piece piece : group.pieces) {
        spool.position(piece.offset());
        out.write(new String(Channels.newInputStream(spool).readNBytes(piece.length()), UTF_8));
      }
      out.append(group.rest);
    }
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
