package io.codaprof.internal.finalization;

import io.codaprof.internal.unification.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** Watches or spoils the frames of one rank. */
record Tap(Transport inner, Filter onSend, Filter onReceive) implements Transport {
  private static final int STATUS_BYTE = 6;
  private static final int ALIVE = 2;
  private static final int TAR_BLOCK = 512;

  /** Returns the frame to pass on, or null to lose it. */
  interface Filter {
    byte[] apply(int peer, byte[] frame) throws IOException;
  }

  static Transport sends(Transport inner, Filter filter) {
    return new Tap(inner, filter, (peer, frame) -> frame);
  }

  /** How many of these there are depends on time. */
  static boolean isSignOfLife(byte[] frame) {
    return frame[STATUS_BYTE] == ALIVE;
  }

  static byte[] withRightChecksum(byte[] frame) {
    CRC32 crc = new CRC32();
    crc.update(frame[0]);
    crc.update(frame, 5, frame.length - 5);
    ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN).putInt(1, (int) crc.getValue());
    return frame;
  }

  static byte[] count(byte[] frame, List<Integer> sizes) {
    if (!isSignOfLife(frame)) {
      sizes.add(frame.length);
    }
    return frame;
  }

  /** A hash of the content of each member of a tar file, without the dates in its headers. */
  static List<Integer> members(Path file) {
    try {
      byte[] tar = Files.readAllBytes(file);
      List<Integer> hashes = new ArrayList<>();
      for (int at = 0; tar[at] != 0; ) {
        int size = Integer.parseInt(new String(tar, at + 124, 11, StandardCharsets.US_ASCII), 8);
        at += TAR_BLOCK;
        hashes.add(Arrays.hashCode(Arrays.copyOfRange(tar, at, at + size)));
        at += (size + TAR_BLOCK - 1) / TAR_BLOCK * TAR_BLOCK;
      }
      return hashes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public int rank() {
    return inner.rank();
  }

  @Override
  public int size() {
    return inner.size();
  }

  @Override
  public void send(int peer, byte[] frame, int length) throws IOException {
    byte[] passed = onSend.apply(peer, Arrays.copyOf(frame, length));
    if (passed != null) {
      inner.send(peer, passed, passed.length);
    }
  }

  @Override
  public int unsent(int peer) throws IOException {
    return inner.unsent(peer);
  }

  @Override
  public byte[] poll(int peer) throws IOException {
    byte[] frame = inner.poll(peer);
    return frame == null ? null : onReceive.apply(peer, frame);
  }

  @Override
  public void pause(long nanos) {
    inner.pause(nanos);
  }
}
