package io.codaprof.internal.traces.timeline;

import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Finds those of a rank's sent or received messages that are under way in an interval. */
final class MessageTree {
  private final IndexFile file;
  private final long from;
  private final long to;
  private final int thinning;
  private final @Nullable List<Picture.Arrow> arrows;

  /** A fixed stride would miss all but one neighbour of a regular exchange. */
  private final SplittableRandom random;

  private long passed;
  private long wanted;

  private MessageTree(
      IndexFile file,
      long from,
      long to,
      int thinning,
      @Nullable List<Picture.Arrow> arrows,
      long seed) {
    this.file = file;
    this.from = from;
    this.to = to;
    this.thinning = thinning;
    this.arrows = arrows;
    random = new SplittableRandom(seed);
    wanted = arrows == null ? Long.MAX_VALUE : random.nextInt(thinning);
  }

  static void add(IndexTreeWriter tree, Picture.Arrow arrow) throws IOException {
    tree.entry().add(arrow.sender()).add(arrow.sent()).add(arrow.receiver());
    tree.entry().add(arrow.received() - arrow.sent()).add(arrow.bytes());
    tree.added(arrow.sent(), arrow.received(), 0, 1);
  }

  static long count(IndexFile file, @Nullable IndexNode root, long from, long to)
      throws DamagedIndexException {
    MessageTree search = new MessageTree(file, from, to, 1, null, 0);
    search.visit(root);
    return search.passed;
  }

  /** Adds one of each {@code thinning} messages to the arrows. */
  static void pick(
      IndexFile file,
      @Nullable IndexNode root,
      long from,
      long to,
      int thinning,
      List<Picture.Arrow> arrows)
      throws DamagedIndexException {
    new MessageTree(file, from, to, thinning, arrows, root == null ? 0 : root.offset()).visit(root);
  }

  private void visit(@Nullable IndexNode node) throws DamagedIndexException {
    if (node == null || node.end() < from || node.start() >= to) {
      return;
    }
    if (node.start() >= from && node.end() < to && passed + node.sums()[0] <= wanted) {
      passed += node.sums()[0];
    } else if (node.isLeaf()) {
      read(new NumberBuffer(file.record(node.offset())));
    } else {
      for (IndexNode child : node.children(file)) {
        visit(child);
      }
    }
  }

  private void read(NumberBuffer in) {
    while (in.hasNext()) {
      int sender = (int) in.next();
      long sent = in.next();
      int receiver = (int) in.next();
      long received = sent + in.next();
      long bytes = in.next();
      if (received >= from && sent < to && passed++ == wanted && arrows != null) {
        arrows.add(new Picture.Arrow(sender, sent, receiver, received, bytes));
        wanted = (wanted / thinning + 1) * thinning + random.nextInt(thinning);
      }
    }
  }
}
