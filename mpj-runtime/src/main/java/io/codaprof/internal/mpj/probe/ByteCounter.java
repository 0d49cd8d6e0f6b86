package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.record.Recorders;
import org.jspecify.annotations.Nullable;

/** Charges payload to the call path of the MPI call. */
final class ByteCounter implements MpiListener {
  private final Recorders recorders;

  ByteCounter(Recorders recorders) {
    this.recorders = recorders;
  }

  @Override
  public void sent(
      MpiCall call,
      MpiCall form,
      Communicator communicator,
      int peer,
      int tag,
      long bytes,
      long request) {
    recorders.current().addBytes(bytes, 0);
  }

  @Override
  public void received(
      MpiCall call, Communicator communicator, int peer, int tag, long bytes, long request) {
    recorders.current().addBytes(0, bytes);
  }

  @Override
  public void collective(
      MpiCall call,
      Communicator communicator,
      int root,
      long bytesSent,
      long bytesReceived,
      @Nullable Collective arguments) {
    recorders.current().addBytes(bytesSent, bytesReceived);
  }
}
