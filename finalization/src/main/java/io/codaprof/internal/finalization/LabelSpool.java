package io.codaprof.internal.finalization;

import io.codaprof.internal.cube.WriteFaults;
import io.codaprof.internal.unification.ProcessLabels;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Keeps labels on disk, since they come in the order of ranks and are written in the order of the
 * system tree. One file holds the messages, and one their place for each location id.
 */
final class LabelSpool implements ProcessLabels.Sink, Closeable {
  private static final int ENTRY_BYTES = Long.BYTES + Integer.BYTES;

  private final Path profile;
  private final FileChannel messages;
  private final FileChannel index;
  private final DataOutputStream messagesOut;
  private final DataOutputStream indexOut;
  private long position;
  private long allLocations;

  /** Spools beside the profile, as the temporary directory of a compute node is often memory. */
  LabelSpool(Path profile) throws IOException {
    this.profile = profile;
    messages = open(profile, ".labels");
    try {
      index = open(profile, ".index");
    } catch (IOException | RuntimeException | Error e) {
      messages.close();
      throw e;
    }
    messagesOut = buffered(messages);
    indexOut = buffered(index);
  }

  @Override
  public void accept(byte[] encoded, int locations) throws IOException {
    WriteFaults.before(profile);
    messagesOut.write(encoded);
    for (int i = 0; i < locations; i++) {
      indexOut.writeLong(position);
      indexOut.writeInt(encoded.length);
    }
    position += encoded.length;
    allLocations += locations;
  }

  long locations() {
    return allLocations;
  }

  /** The labels of the process that has this location. */
  ProcessLabels processOf(long locationId) throws IOException {
    WriteFaults.before(profile);
    messagesOut.flush();
    indexOut.flush();
    ByteBuffer entry = read(index, locationId * ENTRY_BYTES, ENTRY_BYTES);
    return ProcessLabels.decode(read(messages, entry.getLong(0), entry.getInt(Long.BYTES)).array());
  }

  @Override
  public void close() {
    discard(messages);
    discard(index);
  }

  private static void discard(FileChannel scratch) {
    try {
      scratch.close();
    } catch (IOException ignored) {
      // Nothing in it is needed any more, and the profile may already be in place.
    }
  }

  private static FileChannel open(Path profile, String suffix) throws IOException {
    WriteFaults.before(profile);
    return FileChannel.open(
        profile.resolveSibling(".coda-" + Long.toHexString(System.nanoTime()) + suffix),
        StandardOpenOption.CREATE_NEW,
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }

  private static DataOutputStream buffered(FileChannel channel) {
    return new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
  }

  private static ByteBuffer read(FileChannel channel, long from, int count) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(count);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, from + bytes.position()) < 0) {
        throw new EOFException("the names of some locations are missing");
      }
    }
    return bytes;
  }
}
