package io.codaprof.internal.predict.replay;

import java.io.IOException;
import java.util.Comparator;
import java.util.PriorityQueue;

/** Cores that the threads with work share evenly, as under a fair scheduler. */
final class SharedCores extends Alarm {
  /** It is done when {@code served} has reached {@code until}. */
  private record Job(double until, long number, Player player, int path, double seconds) {}

  private final int count;
  private final PlayerQueue scheduler;
  private final PriorityQueue<Job> jobs =
      new PriorityQueue<>(Comparator.comparingDouble(Job::until).thenComparingLong(Job::number));

  /** The CPU time that a thread would have had by {@code updated} if it had always had work. */
  private double served;

  private double updated;
  private long begun;

  SharedCores(int count, PlayerQueue scheduler) {
    this.count = count;
    this.scheduler = scheduler;
  }

  void begin(Player player, int path, double seconds) {
    served = jobs.isEmpty() ? 0 : served + (scheduler.now - updated) / slowdown();
    jobs.add(new Job(served + seconds, begun++, player, path, seconds));
    setAlarm();
  }

  @Override
  void ring() throws IOException {
    Job done = jobs.remove();
    served = done.until;
    setAlarm();
    done.player.worked(done.path, done.seconds);
  }

  private void setAlarm() {
    updated = scheduler.now;
    if (!jobs.isEmpty()) {
      scheduler.set(this, updated + Math.max(0, jobs.element().until - served) * slowdown());
    }
  }

  private double slowdown() {
    return Math.max(1, jobs.size() / (double) count);
  }
}
