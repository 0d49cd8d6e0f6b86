package io.codaprof.internal.events;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A recorder. As a number it is the sum of its values. No listener is told under its lock. */
public final class RecordedValues extends CounterValue {
  public static final int CAPACITY = 16_384;

  /** Keeps the series recording for somebody who listens to a statistic. */
  private static final Listener SILENT = new Listener() {};

  private final CounterValue count;
  private final List<EventSource> statistics = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private double[] kept = {};
  private double @Nullable [] sorted;
  private long seen;
  private double least;
  private double greatest;

  public RecordedValues(Definition sum) {
    super(sum);
    count =
        new CounterValue(part("CNT", "count", "occ", true, sum.instant(), Scope.ANNOUNCED)) {
          @Override
          public void addListener(Listener listener) {
            super.addListener(listener);
            RecordedValues.this.addListener(SILENT);
          }

          @Override
          public void removeListener(Listener listener) {
            RecordedValues.this.removeListener(SILENT);
            super.removeListener(listener);
          }
        };
    statistics.add(count);
    statistics.add(new Quantile("MIN", "minimum", 0));
    statistics.add(new Quantile("Q1", "first quartile", 25));
    statistics.add(new Quantile("MED", "median", 50));
    statistics.add(new Quantile("Q3", "third quartile", 75));
    statistics.add(new Quantile("MAX", "maximum", 100));
  }

  private Definition part(
      String suffix, String meaning, String unit, boolean integral, boolean instant, Scope scope) {
    String whole = definition().description();
    String description = whole.isEmpty() ? meaning : whole + " (" + meaning + ")";
    return new Definition(
        definition().name() + ":" + suffix, description, unit, integral, instant, false, scope);
  }

  /** The events that the recorder adds. */
  public List<EventSource> statistics() {
    return List.copyOf(statistics);
  }

  public void record(double value) {
    if (isWanted() && Double.isFinite(value)) {
      keep(value);
      count.add(1L);
      addFraction(value);
    }
  }

  /** Reservoir sampling: each value so far is kept with the same probability. */
  private synchronized void keep(double value) {
    least = seen == 0 ? value : Math.min(least, value);
    greatest = seen == 0 ? value : Math.max(greatest, value);
    long slot = seen < CAPACITY ? seen : random.nextLong(seen + 1);
    seen++;
    if (slot < CAPACITY) {
      if (slot == kept.length) {
        kept = Arrays.copyOf(kept, Math.max(16, 2 * kept.length));
      }
      kept[(int) slot] = value;
      sorted = null;
    }
  }

  /** A copy of the values in their order, or of a sample if there are too many. */
  public synchronized double[] values() {
    return Arrays.copyOf(kept, (int) Math.min(seen, CAPACITY));
  }

  private synchronized double quantile(int percent) {
    if (seen == 0) {
      return Double.NaN;
    } else if (percent == 0 || percent == 100) {
      return percent == 0 ? least : greatest;
    }
    if (sorted == null) {
      sorted = values();
      Arrays.sort(sorted);
    }
    return sorted[sorted.length * percent / 100];
  }

  private synchronized void forget() {
    seen = 0;
    kept = new double[0];
    sorted = null;
  }

  @Override
  public void reset() {
    forget();
    count.reset();
    super.reset();
  }

  @Override
  public synchronized void addListener(Listener listener) {
    if (!isWanted()) {
      forget(); // What an earlier listener left has a gap after it.
    }
    super.addListener(listener);
  }

  private final class Quantile implements EventSource {
    private final Definition definition;
    private final int percent;

    Quantile(String suffix, String meaning, int percent) {
      String unit = RecordedValues.this.definition().unit();
      this.definition = part(suffix, meaning, unit, false, true, Scope.PROCESS);
      this.percent = percent;
    }

    @Override
    public Definition definition() {
      return definition;
    }

    @Override
    public double read() {
      return quantile(percent);
    }

    @Override
    public void addListener(Listener listener) {
      RecordedValues.this.addListener(SILENT);
    }

    @Override
    public void removeListener(Listener listener) {
      RecordedValues.this.removeListener(SILENT);
    }
  }
}
