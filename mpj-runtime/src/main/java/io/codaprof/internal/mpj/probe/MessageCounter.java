package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.profile.SizeKey.Direction;
import io.codaprof.internal.record.MessageCounts;
import io.codaprof.internal.record.Recorders;
import org.jspecify.annotations.Nullable;

/**
 * Counts messages by peer and by size. Only the sender counts a pair: it always knows the peer,
 * whatever wildcard the receiver uses.
 */
final class MessageCounter implements MpiListener {
  private final Recorders recorders;

  MessageCounter(Recorders recorders) {
    this.recorders = recorders;
    recorders.context.countsMessages = true;
  }

  @Override
  public void sent(
      MpiCall call, MpiCall form, Communicator on, int peer, int tag, long bytes, long request) {
    // PROC_NULL is negative, and gets no message.
    if (peer >= 0) {
      MessageCounts counts = recorders.current().messages;
      counts.addPeer(on.worldRankOf(peer), bytes);
      counts.addSize(Direction.SENT, bytes);
    }
  }

  @Override
  public void received(MpiCall call, Communicator on, int peer, int tag, long bytes, long request) {
    if (peer >= 0 || bytes > 0) {
      recorders.current().messages.addSize(Direction.RECEIVED, bytes);
    }
  }

  @Override
  public void collective(
      MpiCall call, Communicator on, int root, long sent, long received, @Nullable Collective of) {
    if (of != null) {
      boolean uneven = call == MpiCall.ALLTOALLV || call == MpiCall.REDUCE_SCATTER;
      long block = uneven ? sent / on.size() : of.piece(on.rank(), on.size(), sent, received);
      recorders.current().messages.addSize(Direction.COLLECTIVE, block);
    }
  }
}
