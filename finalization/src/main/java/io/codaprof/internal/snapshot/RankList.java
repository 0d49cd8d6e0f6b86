package io.codaprof.internal.snapshot;

import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Ascending ranks as text: {@code 3,5-7}, and in stored form also {@code 0-14:2} for every second.
 */
public final class RankList {
  private static final int LONGEST_STORED = 256;
  private static final int LONGEST_SHOWN = 48;

  private RankList() {}

  /** The stored form, or nothing if the ranks are too irregular for a short one. */
  public static String encode(int[] ranks) {
    String text = join(ranks, true);
    return text.length() <= LONGEST_STORED ? text : "";
  }

  /** The ranks of a stored form, or none unless it is well formed and all are below the limit. */
  public static int[] decode(String text, int limit) {
    IntStream.Builder ranks = IntStream.builder();
    int next = 0;
    for (String range : text.split(",", -1)) {
      if (!range.matches("\\d{1,9}(-\\d{1,9}(:[1-9]\\d{0,8})?)?")) {
        return new int[0];
      }
      int[] parts = Arrays.stream(range.split("[-:]", -1)).mapToInt(Integer::parseInt).toArray();
      int last = parts[Math.min(1, parts.length - 1)];
      if (parts[0] < next || last < parts[0] || last >= limit) {
        return new int[0];
      }
      for (int rank = parts[0]; rank <= last; rank += parts.length == 3 ? parts[2] : 1) {
        ranks.add(rank);
      }
      next = last + 1;
    }
    return ranks.build().toArray();
  }

  /** All the ranks, as in {@code 3,5-7}. */
  public static String ranges(int[] ranks) {
    return join(ranks, false);
  }

  /** A short phrase, such as "rank 3" or "ranks 3,5-7". */
  public static String phrase(int[] ranks) {
    String text = ranges(ranks);
    if (text.length() > LONGEST_SHOWN) {
      text =
          text.substring(0, text.lastIndexOf(',', LONGEST_SHOWN))
              + ",... ("
              + ranks.length
              + " in all)";
    }
    return (ranks.length == 1 ? "rank " : "ranks ") + text;
  }

  private static String join(int[] ranks, boolean strides) {
    StringJoiner text = new StringJoiner(",");
    int first = 0;
    while (first < ranks.length) {
      int step = strides && first + 1 < ranks.length ? ranks[first + 1] - ranks[first] : 1;
      int last = first;
      while (last + 1 < ranks.length && ranks[last + 1] - ranks[last] == step) {
        last++;
      }
      last = step == 1 || last - first > 1 ? last : first;
      text.add(
          ranks[first] + (last == first ? "" : "-" + ranks[last] + (step == 1 ? "" : ":" + step)));
      first = last + 1;
    }
    return text.toString();
  }
}
