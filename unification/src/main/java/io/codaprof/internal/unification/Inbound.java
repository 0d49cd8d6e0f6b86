package io.codaprof.internal.unification;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A stream of any length from a neighbour. It holds one frame at a time. */
final class Inbound {
  private final Neighbours links;
  private final NeighbourLink link;
  private final Phase phase;
  private byte[] frame = {};
  private int position;
  private boolean last;

  Inbound(Neighbours links, NeighbourLink link, Phase phase) {
    this.links = links;
    this.link = link;
    this.phase = phase;
  }

  boolean hasMore() throws IOException {
    while (position == frame.length && !last) {
      frame = links.take(link, phase);
      position = Frame.HEADER_BYTES;
      last = Frame.status(frame) == Frame.LAST;
    }
    return position < frame.length;
  }

  /** Passes on exactly this many bytes. */
  void copy(long count, OutputStream out) throws IOException {
    for (long left = count; left > 0; ) {
      if (!hasMore()) {
        throw link.damaged("the data ends early");
      }
      int piece = (int) Math.min(left, frame.length - position);
      out.write(frame, position, piece);
      position += piece;
      left -= piece;
    }
  }

  void copyRest(OutputStream out) throws IOException {
    while (hasMore()) {
      copy(frame.length - position, out);
    }
  }

  /** Memory grows with the bytes that really come, whatever the count says. */
  byte[] read(int count) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    copy(count, bytes);
    return bytes.toByteArray();
  }

  void expectEnd() throws IOException {
    if (hasMore()) {
      throw link.damaged("more data than its definitions announce");
    }
  }
}
