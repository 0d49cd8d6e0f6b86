package io.codaprof.internal.meter;

import io.codaprof.internal.Warnings;
import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.record.RecordingContext;
import io.codaprof.internal.settings.MetricRequest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The metrics that {@code CODA_METRICS} adds on one rank. Thread-safe.
 *
 * <p>A strategy needs its columns before an event is registered and says what it is. So each event
 * gets a sum, a minimum and a maximum under stand-in names, and {@link #describe} keeps those that
 * fit.
 */
public final class EventMetrics {
  private static final int MOST_NAMES = 40;

  /** Whether any rank has such metrics. */
  static volatile boolean anyInJvm;

  final MeteredEvent[] events;

  /** Null if no event can come from a native library. */
  volatile @Nullable NativeEventSearch search;

  private final List<MetricRequest> requests;
  private final Warnings warnings;
  private final EventRegistry registry;

  public EventMetrics(
      RecordingContext context, EventRegistry registry, List<MetricRequest> requests) {
    this.warnings = context.warnings;
    this.registry = registry;
    this.requests = requests;
    events = new MeteredEvent[requests.size()];
    for (int i = 0; i < events.length; i++) {
      events[i] = new MeteredEvent(context, registry, i, requests.get(i));
    }
  }

  /** A warning for each event that is not among the metrics of the whole job. */
  public List<String> warningsOfMissing(List<MetricDef> ofJob) {
    List<String> missing = new ArrayList<>();
    for (MeteredEvent event : events) {
      if (MetricDef.indexOf(ofJob, event.name) < 0
          && MetricDef.indexOf(ofJob, nameOf(event, MetricDef.Kind.DOUBLE_MAX)) < 0) {
        missing.add(
            "no rank registered the event '"
                + event.name
                + "' of CODA_METRICS, so the profile lacks it. Rank 0 knows:\n  "
                + knownNames());
      }
    }
    return missing;
  }

  boolean isEmpty() {
    return events.length == 0;
  }

  /** The recorder's own columns, then the stand-ins. */
  public List<MetricDef> columns() {
    List<MetricDef> columns = new ArrayList<>(MetricDef.RECORDED);
    for (MeteredEvent event : events) {
      for (MetricDef.Kind kind : EventCells.KINDS) {
        String standIn = standIn(event, kind);
        columns.add(new MetricDef(standIn, standIn, "", "", kind));
      }
    }
    return columns;
  }

  /** Called by the initial thread, once the measurement is complete. */
  public void start(Recorders recorders) {
    for (MeteredEvent event : events) {
      event.follow(recorders);
    }
    if (!isEmpty()) {
      for (EventSource counter : Counters.of(requests)) {
        for (MeteredEvent event : events) {
          // Not through the registry, whose readers would not keep the order.
          if (event.name.equals(counter.definition().name())) {
            event.accept(counter);
          }
        }
      }
      search = NativeEventSearch.start(registry, events);
      anyInJvm = true;
      CombinedMeter.eventsOf(recorders.current()).start();
    }
  }

  /** Charges what has changed since each thread's last boundary. */
  public void settle(Recorders recorders) {
    if (isEmpty()) {
      return;
    }

    for (Recorder each : recorders.unfolded()) {
      CombinedMeter.eventsOf(each).settleOwn();
    }
    NativeEventSearch last = search;
    if (last != null) {
      last.lookLast();
    }
    for (MeteredEvent event : events) {
      MeteredEvent.Binding binding = event.binding;
      if (binding != null && binding.mode() == MeteredEvent.Mode.INITIAL_THREAD) {
        CombinedMeter.eventsOf(recorders.initial()).charge(event, binding.takeLast());
      }
    }
  }

  /** The profile with each stand-in, and what a strategy made of it, described or dropped. */
  public ProcessProfile describe(ProcessProfile profile) {
    if (isEmpty()) {
      return profile;
    }
    List<MetricDef> metrics = new ArrayList<>();
    List<Integer> kept = new ArrayList<>();
    for (int i = 0; i < profile.metrics().size(); i++) {
      MetricDef metric = describe(profile.metrics().get(i));
      if (metric != null && isNew(metric, metrics)) {
        metrics.add(metric);
        kept.add(i);
      }
    }
    return profile.withColumns(kept, metrics);
  }

  private @Nullable MetricDef describe(MetricDef metric) {
    for (MeteredEvent event : events) {
      for (MetricDef.Kind kind : EventCells.KINDS) {
        String standIn = standIn(event, kind);
        if (!metric.name().startsWith(standIn)) {
          continue;
        }
        MeteredEvent.Binding binding = event.binding;
        if (binding == null || binding.isSummed() != kind.isSum()) {
          return null;
        }
        EventSource.Definition definition = binding.source().definition();
        String name = nameOf(event, kind);
        return new MetricDef(
            metric.name().replace(standIn, name),
            metric.displayName().replace(standIn, name),
            definition.unit(),
            metric.name().equals(standIn)
                ? descriptionOf(binding, kind)
                    + (binding.source().lostReadings() || event.foundLate
                        ? " (readings were left out)"
                        : "")
                : metric.description().replace(standIn, name),
            metric.kind());
      }
    }
    return metric;
  }

  private boolean isNew(MetricDef metric, List<MetricDef> others) {
    boolean isNew = MetricDef.indexOf(others, metric.name()) < 0;
    if (!isNew && warnings.isFirst(metric.name())) {
      warnings.print(
          "two metrics are named '" + metric.name() + "'; the first stays. Rename an event.");
    }
    return isNew;
  }

  private static String standIn(MeteredEvent event, MetricDef.Kind kind) {
    return "<" + event.index + kind + ">";
  }

  private static String nameOf(MeteredEvent event, MetricDef.Kind kind) {
    return kind.isSum()
        ? event.name
        : event.name + (kind == MetricDef.Kind.DOUBLE_MIN ? ":min" : ":max");
  }

  private static String descriptionOf(MeteredEvent.Binding binding, MetricDef.Kind kind) {
    EventSource.Definition definition = binding.source().definition();
    String remark;
    if (!kind.isSum()) {
      remark =
          (kind == MetricDef.Kind.DOUBLE_MIN ? "lowest " : "highest ")
              + (binding.mode() == MeteredEvent.Mode.ANNOUNCED_RATE
                  ? "amount added"
                  : "value seen");
    } else if (definition.scope() == EventSource.Scope.PROCESS) {
      remark = "the whole rank's, charged to its initial thread";
    } else if (definition.scope() == EventSource.Scope.JVM) {
      remark = "the whole JVM's, charged to the initial thread of one of its ranks";
    } else {
      return definition.description();
    }
    return (definition.description() + " (" + remark + ")").strip();
  }

  private String knownNames() {
    List<String> names = new ArrayList<>();
    for (EventSource source : registry.all()) {
      names.add(source.definition().name());
    }
    int shown = Math.min(names.size(), MOST_NAMES);
    return String.join("\n  ", names.subList(0, shown))
        + (shown < names.size() ? "\n  and " + (names.size() - shown) + " more" : "");
  }
}
