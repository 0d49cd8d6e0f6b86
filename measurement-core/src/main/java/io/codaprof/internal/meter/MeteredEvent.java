package io.codaprof.internal.meter;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.events.Change;
import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.record.RecordingContext;
import io.codaprof.internal.settings.MetricRequest;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One event of {@code CODA_METRICS}, and whichever source has its name at present. Thread-safe. */
final class MeteredEvent implements Consumer<EventSource>, EventSource.Listener {
  /** How an event's values get to call paths. */
  enum Mode {
    /** Each thread charges the change of its own value at region boundaries. */
    EACH_THREAD,
    /** The initial thread alone does so, or the one value would count once for each thread. */
    INITIAL_THREAD,
    /** Whoever changes it charges the change. */
    ANNOUNCED,
    /** Whoever changes it notes the change, which is a rate and so has no sum. */
    ANNOUNCED_RATE,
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

    /** Whether call paths get a sum, and not a minimum and a maximum. */
    boolean isSummed() {
      return !source().definition().instant() && !MetricDef.isRate(source().definition().unit());
    }

    /** The change up to now, for which a slow callback gets more time than at a boundary. */
    double takeLast() {
      return source() instanceof CallbackReader reader ? reader.takeLast(change) : change.take();
    }
  }

  final int index;
  final String name;

  /** Null until the event is registered. */
  volatile @Nullable Binding binding;

  /** Whether a native library may have changed it for some time before it was found. */
  volatile boolean foundLate;

  /** Null without a threshold. */
  final @Nullable ThresholdSampler sampler;

  private final RecordingContext context;
  private final EventRegistry registry;

  @SuppressWarnings("NullAway.Init") // Nothing calls back before follow() has set it.
  private Recorders recorders;

  private final double threshold;
  private volatile boolean following;
  private boolean claimed;
  private @Nullable ThresholdWatch watch;

  MeteredEvent(RecordingContext context, EventRegistry registry, int index, MetricRequest request) {
    this.context = context;
    this.registry = registry;
    this.index = index;
    name = request.event();
    threshold = request.threshold();
    sampler = threshold > 0 ? new ThresholdSampler(context.regions, name, threshold) : null;
  }

  void follow(Recorders rank) {
    recorders = rank;
    registry.follow(name, this);
    following = true;
  }

  @Override
  public void accept(EventSource source) {
    Binding next;
    Binding previous;
    synchronized (this) {
      next =
          new Binding(
              modeOf(source.definition()),
              new Change(
                  source.definition().scope() == EventSource.Scope.PROCESS || source.mayBlock()
                      ? new CallbackReader(source, recorders)
                      : source,
                  ThreadRef.currentId()));
      previous = binding;
      if (previous != null) {
        previous.source().removeListener(this);
      }
      source.addListener(this);
      binding = next;
      if (!next.isSummed() && threshold > 0 && watch == null) {
        // Its values are noted, but not its changes.
        watch = ThresholdWatch.start(recorders, registry, name, threshold, total -> {});
      }
    }
    if (previous != null && previous.mode == Mode.INITIAL_THREAD) {
      CombinedMeter.eventsOf(recorders.initial()).charge(this, previous.takeLast());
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
      CombinedMeter.eventsOf(recorders.current()).charge(this, amount);
    } else if (now != null && now.mode == Mode.ANNOUNCED_RATE) {
      CombinedMeter.eventsOf(recorders.current()).note(this, amount);
    } else if (now != null && now.mode == Mode.INSTANT) {
      CombinedMeter.eventsOf(recorders.current()).note(this, now.source().read());
    }
  }

  /** Says once that a change was left out. */
  void warnOfOverflow() {
    if (context.warnings.isFirst(this)) {
      context.warnings.print(
          "the metric '" + name + "' leaves out changes whose sum is not a finite number.");
    }
  }

  private Mode modeOf(EventSource.Definition definition) {
    if (definition.instant()) {
      return Mode.INSTANT;
    }
    if (MetricDef.isRate(definition.unit())) {
      // The value of a counter or recorder is already a sum of the rates that it was given.
      return definition.scope() == EventSource.Scope.ANNOUNCED ? Mode.ANNOUNCED_RATE : Mode.INSTANT;
    }
    return switch (definition.scope()) {
      case THREAD -> Mode.EACH_THREAD;
      case ANNOUNCED -> Mode.ANNOUNCED;
      case PROCESS -> Mode.INITIAL_THREAD;
      case JVM -> {
        claimed |= JvmShared.isFirst("counting " + name);
        yield claimed ? Mode.INITIAL_THREAD : Mode.ELSEWHERE;
      }
    };
  }
}
