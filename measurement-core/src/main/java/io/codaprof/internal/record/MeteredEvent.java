package io.codaprof.internal.record;

import io.codaprof.internal.events.Change;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.events.Thresholds;
import io.codaprof.internal.settings.MetricRequest;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One event of {@code CODA_METRICS}, and whichever source has its name at present. Thread-safe. */
final class MeteredEvent implements Consumer<EventSource>, EventSource.Listener {
  /** A system property, since each rank of a JVM may have its own copy of Coda's classes. */
  private static final String CLAIM_PREFIX = "io.codaprof.counted.";

  /** How an event's values get to call paths. */
  enum Mode {
    /** Each thread charges the change of its own value at region boundaries. */
    EACH_THREAD,
    /** The initial thread alone does so, or the one value would count once for each thread. */
    INITIAL_THREAD,
    /** Whoever changes it charges the change. */
    ANNOUNCED,
    /** Each thread notes the value itself. */
    INSTANT,
    /** Another rank of this JVM counts it. */
    ELSEWHERE
  }

  /** The change is that of the rank, or of the thread that registered the event. */
  record Binding(Mode mode, Change change) {
    EventSource source() {
      return change.source();
    }
  }

  final int index;
  final String name;

  /** Null until the event is registered. */
  volatile @Nullable Binding binding;

  /** Null without a threshold. */
  final @Nullable ThresholdSampler sampler;

  private final Measurement measurement;
  private final double threshold;
  private volatile boolean following;
  private boolean claimed;
  private Thresholds.@Nullable Watch watch;

  MeteredEvent(Measurement measurement, int index, MetricRequest request) {
    this.measurement = measurement;
    this.index = index;
    name = request.event();
    threshold = request.threshold();
    sampler = threshold > 0 ? new ThresholdSampler(measurement, name, threshold) : null;
  }

  void follow() {
    measurement.events().follow(name, this);
    following = true;
  }

  @Override
  public void accept(EventSource source) {
    Binding next;
    Binding previous;
    synchronized (this) {
      next = new Binding(modeOf(source.definition()), new Change(source, Thread.currentThread()));
      previous = binding;
      if (previous != null) {
        previous.source().removeListener(this);
      }
      source.addListener(this);
      binding = next;
      if (next.mode == Mode.INSTANT && threshold > 0 && watch == null) {
        // Its values are noted, but not its changes.
        watch = Thresholds.watch(measurement, name, threshold, total -> {});
      }
    }
    if (previous != null && previous.mode == Mode.INITIAL_THREAD) {
      recorderOf(measurement.recorders().initial()).charge(this, previous.change.take());
    }
    // While the rank starts, a callback that the agent measures would start it again.
    if (next.mode == Mode.INITIAL_THREAD
        && (following || source.definition().scope() == EventSource.Scope.JVM)) {
      next.change.take();
    }
  }

  @Override
  public void changed(double amount) {
    Binding now = binding;
    if (now != null && now.mode == Mode.ANNOUNCED) {
      recorderOf(measurement.recorders().current()).charge(this, amount);
    } else if (now != null && now.mode == Mode.INSTANT) {
      recorderOf(measurement.recorders().current()).note(this, now.source().read());
    }
  }

  /** Says once that a change was left out. */
  void warnOfOverflow() {
    if (measurement.warnings().isFirst(this)) {
      measurement
          .warnings()
          .print("the metric '" + name + "' leaves out changes whose sum is not a finite number.");
    }
  }

  private static MeteredRecorder recorderOf(Recorder recorder) {
    return (MeteredRecorder) recorder;
  }

  private Mode modeOf(EventSource.Definition definition) {
    if (definition.instant()) {
      return Mode.INSTANT;
    }
    return switch (definition.scope()) {
      case THREAD -> Mode.EACH_THREAD;
      case ANNOUNCED -> Mode.ANNOUNCED;
      case PROCESS -> Mode.INITIAL_THREAD;
      case JVM -> {
        claimed |= System.getProperties().putIfAbsent(CLAIM_PREFIX + name, "true") == null;
        yield claimed ? Mode.INITIAL_THREAD : Mode.ELSEWHERE;
      }
    };
  }
}
