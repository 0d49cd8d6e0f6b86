package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.DontInline;
import io.codaprof.internal.profile.SizeKey.Direction;
import io.codaprof.internal.record.Recorder;

/**
 * Charges payload to the call path of the MPI call, and counts messages by peer and by size. Only
 * the sender counts a pair: it always knows the peer, whatever wildcard the receiver uses.
 */
final class MessageCounter {
  private MessageCounter() {}

  @DontInline
  static void sent(Recorder recorder, Communicator on, int peer, long bytes) {
    recorder.addBytes(bytes, 0);
    // PROC_NULL is negative, and gets no message.
    if (peer >= 0) {
      recorder.messages.addPeer(on.worldRankOf(peer), bytes);
      recorder.messages.addSize(Direction.SENT, bytes);
    }
  }

  static void received(Recorder recorder, int peer, long bytes) {
    recorder.addBytes(0, bytes);
    if (peer >= 0 || bytes > 0) {
      recorder.messages.addSize(Direction.RECEIVED, bytes);
    }
  }

  static void collective(
      Recorder recorder, MpiCall call, Communicator on, long sent, long received, Collective of) {
    recorder.addBytes(sent, received);
    boolean uneven = call == MpiCall.ALLTOALLV || call == MpiCall.REDUCE_SCATTER;
    long block = uneven ? sent / on.size() : of.piece(on.rank(), on.size(), sent, received);
    recorder.messages.addSize(Direction.COLLECTIVE, block);
  }
}
