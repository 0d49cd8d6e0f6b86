package io.codaprof.internal.selection;

import io.codaprof.internal.profile.MessageTable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Merges the attributes in which processes count their messages. */
final class SummedMessages {
  /** Bounds a message. An entry that is not among so many of a part of the sum goes to the rest. */
  static final int CARRIED = 8 * MessageTable.MOST_STORED;

  private final Map<String, MessageTable> tables = new TreeMap<>();

  void add(Map<String, String> attributes) {
    for (String key : List.of(MessageTable.PEERS, MessageTable.SIZES)) {
      String text = attributes.get(key);
      if (text != null) {
        tables.computeIfAbsent(key, unused -> new MessageTable()).addAll(MessageTable.parse(text));
      }
    }
  }

  /** The attributes of the sum, with so many entries each. */
  Map<String, String> attributes(int most) {
    Map<String, String> attributes = new TreeMap<>();
    tables.forEach((key, table) -> attributes.put(key, table.text(most)));
    return attributes;
  }
}
