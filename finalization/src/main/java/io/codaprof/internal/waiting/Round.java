package io.codaprof.internal.waiting;

import io.codaprof.internal.unification.Neighbours;
import io.codaprof.internal.unification.Phase;
import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.Reduction;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A reduction of bare integers, which a cold JVM copies quickly, whose result all ranks get. */
abstract class Round implements Reduction<int[]> {
  final int[] among(Neighbours links, int[] own) throws IOException {
    int[] subtree = links.reduce(Phase.WAITING, own, this);
    return decode(links.broadcast(Phase.WAITING, links.isRoot() ? encode(subtree) : new byte[0]));
  }

  @Override
  public final byte[] encode(int[] value) {
    ByteBuffer bytes = ByteBuffer.allocate(value.length * Integer.BYTES);
    bytes.asIntBuffer().put(value);
    return bytes.array();
  }

  @Override
  public final int[] decode(byte[] message) throws IOException {
    ProtoReader.require(message.length % Integer.BYTES == 0, "it ends inside a number");
    int[] value = new int[message.length / Integer.BYTES];
    ByteBuffer.wrap(message).asIntBuffer().get(value);
    return value;
  }
}
