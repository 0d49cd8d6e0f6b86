package io.codaprof.internal.meter;

import io.codaprof.internal.record.Meter;
import io.codaprof.internal.record.Node;

/**
 * Measures wall-clock time, with one read of the clock at each boundary. It keeps all in the nodes.
 */
final class TimeMeter extends Meter {
  static final TimeMeter INSTANCE = new TimeMeter();

  private TimeMeter() {}

  @Override
  public void enter(Node node) {
    long now = System.nanoTime();
    node.checkInstants(now, node.parent);
    node.start(now, 0);
  }

  @Override
  public void leave(Node node) {
    long now = System.nanoTime();
    node.checkInstants(now, node.id);
    node.stop(now);
  }

  @Override
  public void backdate(Node node, long nanos) {
    node.beginEarlier(Math.min(nanos, node.lastEvent() - node.caller().nearestTimed().lastEvent()));
  }

  @Override
  public void jump(long now, Node[] from, long[] lasted, Node[] to, long[] resumed) {
    for (int i = from.length - 1; i >= 0; i--) {
      lasted[i] = from[i].jumpAway(now);
    }
    for (int i = 0; i < to.length; i++) {
      to[i].comeBack(now, resumed[i]);
    }
  }
}
