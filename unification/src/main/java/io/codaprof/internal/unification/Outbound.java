package io.codaprof.internal.unification;

import java.io.IOException;

/** A stream of any length to a neighbour. */
final class Outbound extends ChunkedOutput {
  private final Neighbours links;
  private final NeighbourLink link;
  private final Phase phase;

  Outbound(Neighbours links, NeighbourLink link, Phase phase) {
    super(Frame.HEADER_BYTES, link.frameBytes);
    this.links = links;
    this.link = link;
    this.phase = phase;
  }

  @Override
  protected void drain(byte[] chunk, int chunkLength, boolean last) throws IOException {
    links.put(link, phase, chunk, chunkLength, last);
    links.keepAlive();
  }
}
