package io.codaprof.internal.mpj.probe;

import java.util.ArrayList;
import java.util.List;

/** Adds up the OBJECT or PACKED messages of one call, from the buffers that reach the device. */
final class BufferMeter {
  private final boolean packed;
  private final List<IncomingSize> arrivals = new ArrayList<>();
  private long sent;
  private int messagesSent;

  BufferMeter(Views.Datatype type) {
    packed = Datatypes.isPacked(type);
  }

  /** Beside its serialized objects, an OBJECT message holds only a header, which is no payload. */
  static long payload(Views.Buffer buffer, boolean packed) {
    byte[] serialized = buffer.codaSerialized();
    return (packed ? buffer.codaSize() : 0L) + (serialized == null ? 0 : serialized.length);
  }

  void sending(Views.Buffer buffer) {
    sent += payload(buffer, packed);
    messagesSent++;
  }

  void receiving(Views.Buffer buffer, int headerBytes) {
    IncomingSize arrival = new IncomingSize(buffer, packed, headerBytes);
    buffer.codaState(arrival);
    arrivals.add(arrival);
  }

  long sent() {
    return sent;
  }

  long meanSent() {
    return sent / Math.max(1, messagesSent);
  }

  /** Only right once the receives have completed. */
  long received() {
    long bytes = 0;
    for (IncomingSize arrival : arrivals) {
      bytes += arrival.finish();
    }
    return bytes;
  }
}
