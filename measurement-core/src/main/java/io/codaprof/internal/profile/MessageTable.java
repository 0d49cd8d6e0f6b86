package io.codaprof.internal.profile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Messages and their bytes by key, as a process stores them in one attribute. A key is a peer's
 * rank, or a {@link SizeKey}. Not thread-safe.
 */
public final class MessageTable {
  /** On a process whose messages were counted: what it sent, by the receiver's world rank. */
  public static final String PEERS = "Coda::messages.peers";

  /** On such a process: its messages by call path, direction and size. */
  public static final String SIZES = "Coda::messages.sizes";

  /** Takes the place of a peer or a call path that is not listed. */
  public static final String REST = "*";

  /** The most entries of a stored table, besides those of the rest. */
  public static final int MOST_STORED = 512;

  /** In choosing the busiest entries, a message weighs as much as so many bytes. */
  private static final double BYTES_PER_MESSAGE = 1024;

  /** Some messages, and their payload in all. */
  public record Count(long messages, long bytes) {
    public static final Count NONE = new Count(0, 0);

    public Count plus(Count other) {
      return new Count(messages + other.messages, bytes + other.bytes);
    }

    private double weight() {
      return messages * BYTES_PER_MESSAGE + bytes;
    }
  }

  private final Map<String, Count> counts = new TreeMap<>();

  /** Reads a stored table, without the entries that it does not understand. */
  public static MessageTable parse(String text) {
    MessageTable table = new MessageTable();
    Matcher entry = Pattern.compile("([^:]+):(\\d{1,18}):(\\d{1,18})").matcher("");
    for (String word : text.split(" ", -1)) {
      if (entry.reset(word).matches()) {
        table.add(
            entry.group(1),
            new Count(Long.parseLong(entry.group(2)), Long.parseLong(entry.group(3))));
      }
    }
    return table;
  }

  public void add(String key, Count count) {
    if (count.messages > 0) {
      counts.put(key, counts.getOrDefault(key, Count.NONE).plus(count));
    }
  }

  public void addAll(MessageTable other) {
    for (Map.Entry<String, Count> each : other.counts.entrySet()) {
      add(each.getKey(), each.getValue());
    }
  }

  public Map<String, Count> entries() {
    return Collections.unmodifiableMap(counts);
  }

  /** The stored form, never empty, with so many of the busiest entries. Its totals are exact. */
  public String text(int most) {
    StringBuilder text = new StringBuilder();
    for (Map.Entry<String, Count> each : busiest(most).counts.entrySet()) {
      text.append(text.isEmpty() ? "" : " ").append(each.getKey());
      text.append(':').append(each.getValue().messages).append(':').append(each.getValue().bytes);
    }
    return text.isEmpty() ? REST + ":0:0" : text.toString();
  }

  private MessageTable busiest(int most) {
    if (counts.size() <= most) {
      return this;
    }
    List<Map.Entry<String, Count>> entries = new ArrayList<>(counts.entrySet());
    entries.sort(Comparator.comparingDouble(each -> -each.getValue().weight()));
    MessageTable kept = new MessageTable();
    int listed = 0;
    for (Map.Entry<String, Count> each : entries) {
      String key = each.getKey();
      if (!key.startsWith(REST) && ++listed > most) {
        // Direction and size outlast the call path.
        key = key.contains(".") ? REST + key.substring(key.indexOf('.')) : REST;
      }
      kept.add(key, each.getValue());
    }
    return kept;
  }
}
