package io.codaprof.internal.unification;

import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** Whole messages between neighbours, compressed if they are large and both ends can. */
final class Messages {
  /** Below this size, loading Zstd takes longer than sending everything. */
  static final int COMPRESS_FROM_BYTES = 256 << 10;

  private static final int MAX_BYTES = 1 << 30;
  private static final byte[] NOTHING = {};

  private static final byte PLAIN = 0;
  private static final byte ZSTD = 1;

  /** Asks which of the two the receiver takes. */
  private static final byte OFFER = 2;

  private Messages() {}

  static void send(Neighbours links, NeighbourLink link, Phase phase, byte[] message)
      throws IOException {
    if (message.length >= COMPRESS_FROM_BYTES && Zstd.available()) {
      write(links, link, phase, OFFER, NOTHING);
      Inbound answer = new Inbound(links, link, phase);
      boolean accepted = answer.read(1)[0] == ZSTD;
      answer.expectEnd();
      if (accepted) {
        write(links, link, phase, ZSTD, Zstd.compress(message));
        return;
      }
    }
    write(links, link, phase, PLAIN, message);
  }

  static byte[] receive(Neighbours links, NeighbourLink link, Phase phase) throws IOException {
    Inbound in = new Inbound(links, link, phase);
    byte form = in.read(1)[0];
    if (form == OFFER) {
      in.expectEnd();
      write(links, link, phase, Zstd.available() ? ZSTD : PLAIN, NOTHING);
      in = new Inbound(links, link, phase);
      form = in.read(1)[0];
    }
    if (form != PLAIN && form != ZSTD) {
      throw link.damaged("unknown encoding " + form);
    }
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    in.copyRest(body);
    try {
      return form == PLAIN ? body.toByteArray() : Zstd.decompress(body.toByteArray(), MAX_BYTES);
    } catch (IOException e) {
      throw link.damaged(String.valueOf(e.getMessage()));
    }
  }

  private static void write(
      Neighbours links, NeighbourLink link, Phase phase, byte form, byte[] body)
      throws IOException {
    Outbound out = new Outbound(links, link, phase);
    out.write(form);
    out.write(body);
    out.finish();
  }
}
