package io.codaprof.internal.trace.walk;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.trace.ThreadLink;
import io.codaprof.internal.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asserts what every walk promises, and keeps what it saw. */
final class CheckedVisits implements TraceVisitor {
  final List<MessageReceive> receives = new ArrayList<>();
  final List<CollectiveInstance> collectives = new ArrayList<>();
  final List<String> others = new ArrayList<>();
  final TraceWalk walk;
  private final Map<TracedThread, Long> running = new HashMap<>();
  private final Map<List<Long>, Long> handOvers = new HashMap<>();

  CheckedVisits(Trace trace) throws IOException {
    walk = TraceWalk.of(trace);
    walk.run(this);
    assertThat(running).isEmpty();
  }

  private void at(TracedThread thread, long time) {
    assertThat(time).isGreaterThanOrEqualTo(running.put(thread, time));
  }

  @Override
  public void threadBegin(TracedThread thread, long time) {
    assertThat(time).isNotNegative();
    running.put(thread, time);
  }

  @Override
  public void threadEnd(TracedThread thread, long time) {
    at(thread, time);
    assertThat(thread.depth()).isZero();
    running.remove(thread);
  }

  @Override
  public void enter(TracedThread thread, int path, long time) {
    at(thread, time);
  }

  @Override
  public void leave(TracedThread thread, int path, long time) {
    at(thread, time);
  }

  @Override
  public void send(TracedThread thread, MessageSend send, long time) {
    at(thread, time);
  }

  @Override
  public void sendEnd(TracedThread thread, MessageSend send, long time) {
    at(thread, time);
    others.add("send ends at " + time + (send.receive() == null ? "" : ", posted"));
  }

  @Override
  public void receiveEnd(TracedThread thread, MessageReceive receive, long time) {
    at(thread, time);
    receives.add(receive);
    if (receive.send() != null) {
      assertThat(time).isGreaterThanOrEqualTo(receive.send().time());
      assertThat(receive.send().receive()).isSameAs(receive);
      assertThat(receive.bytes()).isEqualTo(receive.send().bytes());
    }
  }

  @Override
  public void probe(TracedThread thread, MessageSend found, long time) {
    at(thread, time);
    assertThat(time).isGreaterThanOrEqualTo(found.time());
  }

  @Override
  public void collectiveEnd(
      TracedThread thread,
      CollectiveInstance collective,
      int place,
      long sent,
      long received,
      long time) {
    at(thread, time);
  }

  @Override
  public void collectiveDone(CollectiveInstance collective) {
    collectives.add(collective);
  }

  @Override
  public void link(TracedThread thread, ThreadLink link, long id, long time) {
    at(thread, time);
    List<Long> task = List.of((long) thread.rank(), id);
    handOvers.putIfAbsent(task, link == ThreadLink.HAND_OVER ? time : Long.MAX_VALUE);
    assertThat(time).isGreaterThanOrEqualTo(handOvers.get(task));
  }

  @Override
  public void pause(int rank, long start, long end, String cause) {
    others.add(cause + " " + start + "-" + end);
  }

  @Override
  public void flush(TracedThread thread, long start, long end) {
    others.add("flush " + start + "-" + end);
  }
}
