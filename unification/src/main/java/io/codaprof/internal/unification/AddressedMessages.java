package io.codaprof.internal.unification;

import static io.codaprof.internal.unification.ProtoReader.require;

import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The message {@code Parcels} of wire.proto: messages for single ranks, on their way down. */
final class AddressedMessages {
  private AddressedMessages() {}

  static byte[] encode(Map<Integer, byte[]> messages) throws IOException {
    ProtoWriter out = new ProtoWriter();
    for (Map.Entry<Integer, byte[]> each : messages.entrySet()) {
      out.message(1, new ProtoWriter().number(1, each.getKey()).bytes(2, each.getValue()));
    }
    return out.toBytes();
  }

  static NavigableMap<Integer, byte[]> decode(byte[] message) throws IOException {
    NavigableMap<Integer, byte[]> messages = new TreeMap<>();
    for (ProtoReader all = new ProtoReader(message); all.next(); ) {
      int rank = 0;
      byte[] content = {};
      for (ProtoReader in = all.message(); in.next(); ) {
        switch (in.field()) {
          case 1 -> rank = in.int32();
          case 2 -> content = in.bytes();
          default -> throw in.unknownField();
        }
      }
      require(messages.put(rank, content) == null, "two messages for one rank");
    }
    return messages;
  }
}
