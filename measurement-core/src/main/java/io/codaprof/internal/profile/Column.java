package io.codaprof.internal.profile;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cells of one metric in one primitive array. Not thread-safe. */
public final class Column {
  private static final int COUNT = 0;
  private static final int MIN = 1;
  private static final int MAX = 2;
  private static final int SUM = 3;
  private static final int SQUARES = 4;

  private final MetricDef.Kind kind;
  private final long[] words;
  private final int @Nullable [] filled;

  /** A column of neutral cells. */
  public Column(MetricDef.Kind kind, int cells) {
    this(kind, new long[cells * kind.words()]);
    fillNeutral(0);
  }

  /** Takes the words over without copying. */
  public Column(MetricDef.Kind kind, long[] words) {
    this(kind, words, null);
  }

  /** Takes over sums that nobody will change, and that are 0 outside the listed cells. */
  public Column(MetricDef.Kind kind, long[] words, int @Nullable [] filled) {
    this.kind = kind;
    this.words = words;
    this.filled = filled;
  }

  /** The only cells that may hold a value, or null for all. It spares a look at the others. */
  public int @Nullable [] filled() {
    return filled;
  }

  public MetricDef.Kind kind() {
    return kind;
  }

  public int size() {
    return words.length / kind.words();
  }

  /** A copy with this many cells; added ones are neutral. */
  public Column resized(int cells) {
    Column copy = new Column(kind, Arrays.copyOf(words, cells * kind.words()));
    copy.fillNeutral(words.length);
    return copy;
  }

  /** A cell of a long metric. */
  public long getLong(int cell) {
    return words[cell];
  }

  public void setLong(int cell, long value) {
    words[cell] = value;
  }

  /** A cell of any metric but a tuple, as a double. */
  public double getDouble(int cell) {
    return kind == MetricDef.Kind.LONG_SUM ? (double) words[cell] : at(cell);
  }

  /** Sets a cell of a double metric. */
  public void setDouble(int cell, double value) {
    put(cell, value);
  }

  /** The raw bits of one word of a cell, for formats. */
  public long word(int cell, int word) {
    return words[cell * kind.words() + word];
  }

  /** The column's own array, for loops that cannot afford a call for each cell. */
  public long[] words() {
    return words;
  }

  public void setWord(int cell, int word, long bits) {
    words[cell * kind.words() + word] = bits;
  }

  public boolean isNeutral(int cell) {
    return words[cell * kind.words()] == kind.neutral(0);
  }

  /** Counts one more value in a tuple. */
  public void addSample(int cell, double value) {
    mergeTuple(cell * kind.words(), 1, value, value, value, value * value);
  }

  /** Merges a cell of another column of the same kind into a cell of this one. */
  public void merge(int cell, Column from, int fromCell) {
    switch (kind) {
      case LONG_SUM -> words[cell] += from.words[fromCell];
      case DOUBLE_SUM -> put(cell, at(cell) + from.at(fromCell));
      case DOUBLE_MIN -> put(cell, Math.min(at(cell), from.at(fromCell)));
      case DOUBLE_MAX -> put(cell, Math.max(at(cell), from.at(fromCell)));
      case TUPLE -> {
        int other = fromCell * kind.words();
        mergeTuple(
            cell * kind.words(),
            from.words[other + COUNT],
            from.at(other + MIN),
            from.at(other + MAX),
            from.at(other + SUM),
            from.at(other + SQUARES));
      }
    }
  }

  /** Merges each cell of another column of the same kind into the cell that is named for it. */
  public void mergeAll(int[] cells, Column from) {
    if (from.filled != null) {
      for (int i : from.filled) {
        merge(cells[i], from, i);
      }
    } else if (kind == MetricDef.Kind.LONG_SUM) {
      addLongs(cells, from.words);
    } else if (kind == MetricDef.Kind.DOUBLE_SUM) {
      addDoubles(cells, from.words);
    } else if (kind == MetricDef.Kind.TUPLE) {
      for (int i = 0; i < cells.length; i++) {
        merge(cells[i], from, i);
      }
    } else {
      mergeExtremes(cells, from);
    }
  }

  private void addLongs(int[] cells, long[] other) {
    for (int i = 0; i < cells.length; i++) {
      words[cells[i]] += other[i];
    }
  }

  private void addDoubles(int[] cells, long[] other) {
    for (int i = 0; i < cells.length; i++) {
      // A cold JVM pays for each conversion.
      if (other[i] != 0) {
        words[cells[i]] = sum(words[cells[i]], other[i]);
      }
    }
  }

  private void mergeExtremes(int[] cells, Column from) {
    long[] other = from.words;
    long neutral = kind.neutral(0);
    boolean least = kind == MetricDef.Kind.DOUBLE_MIN;
    for (int i = 0; i < cells.length; i++) {
      long own = words[cells[i]];
      if (own == neutral || (own | other[i]) < 0) {
        merge(cells[i], from, i);
      } else if ((other[i] < own) == least) {
        // Doubles without a sign have the order of their bits.
        words[cells[i]] = other[i];
      }
    }
  }

  /** In a column of sums, adds the first {@code count} sources to their targets, in turn. */
  public void addCells(int[] targets, int[] sources, int count) {
    boolean exact = kind == MetricDef.Kind.LONG_SUM;
    for (int i = 0; i < count; i++) {
      long own = words[targets[i]];
      words[targets[i]] = exact ? own + words[sources[i]] : sum(own, words[sources[i]]);
    }
  }

  private static long sum(long a, long b) {
    return Double.doubleToRawLongBits(Double.longBitsToDouble(a) + Double.longBitsToDouble(b));
  }

  private void mergeTuple(int own, long count, double min, double max, double sum, double squares) {
    words[own + COUNT] += count;
    put(own + MIN, Math.min(at(own + MIN), min));
    put(own + MAX, Math.max(at(own + MAX), max));
    put(own + SUM, at(own + SUM) + sum);
    put(own + SQUARES, at(own + SQUARES) + squares);
  }

  private void fillNeutral(int fromWord) {
    if (kind.words() == 1 && !kind.isSum() && fromWord < words.length) {
      Arrays.fill(words, fromWord, words.length, kind.neutral(0));
    } else if (!kind.isSum()) {
      for (int i = fromWord; i < words.length; i++) {
        words[i] = kind.neutral(i % kind.words());
      }
    }
  }

  private double at(int word) {
    return Double.longBitsToDouble(words[word]);
  }

  private void put(int word, double value) {
    words[word] = Double.doubleToRawLongBits(value);
  }
}
