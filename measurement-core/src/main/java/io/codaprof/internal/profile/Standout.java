package io.codaprof.internal.profile;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A thread that stands out from its peers in the own work of a call path. Processes store a few as
 * attributes, which outlive the merging of threads and of processes. This is part of the stored
 * format.
 *
 * @param place tells the call path by its names, since ids change in unification
 * @param rank the thread's, or {@link #OWN_RANK}
 * @param peers the threads of its rank that ran the call path, itself included
 */
public record Standout(
    long place,
    int rank,
    String thread,
    double seconds,
    double meanSeconds,
    double visits,
    double meanVisits,
    long peers)
    implements Comparable<Standout> {
  /** On a process, followed by 0, 1 and so on. */
  public static final String PREFIX = "Coda::standout.";

  /** Stands for the rank of the process that has the attribute. */
  public static final int OWN_RANK = -1;

  /** The place of a callee. Parameters are left out in and below entities, by the caller. */
  public static long place(long caller, String region, Map<String, String> parameters) {
    long hash = SizeKey.ofCallee(caller, "", region.strip());
    for (Map.Entry<String, String> each : parameters.entrySet()) {
      hash += SizeKey.ofParameter(each.getKey(), each.getValue());
    }
    return hash;
  }

  /** The seconds above the peers' mean, in all or for as many visits. */
  public double excess() {
    double atUsualSpeed = visits > 0 ? visits * meanSeconds / meanVisits : meanSeconds;
    return seconds - Math.min(meanSeconds, atUsualSpeed);
  }

  /** This one, which names the given rank unless it names one already. */
  public Standout on(int holder) {
    return rank != OWN_RANK
        ? this
        : new Standout(place, holder, thread, seconds, meanSeconds, visits, meanVisits, peers);
  }

  /** The largest excess comes first. */
  @Override
  public int compareTo(Standout other) {
    int order = Double.compare(other.excess(), excess());
    order = order != 0 ? order : Integer.compare(rank, other.rank);
    order = order != 0 ? order : Long.compare(place, other.place);
    return order != 0 ? order : thread.compareTo(other.thread);
  }

  /** The attributes for so many of those with the largest excess. */
  public static Map<String, String> attributes(Collection<Standout> all, int most) {
    List<Standout> sorted = new ArrayList<>(all);
    Collections.sort(sorted);
    Map<String, String> attributes = new TreeMap<>();
    for (int i = 0; i < Math.min(most, sorted.size()); i++) {
      attributes.put(PREFIX.concat(Integer.toString(i)), sorted.get(i).text());
    }
    return attributes;
  }

  /** Those that a process's attributes hold in a well-formed way. */
  public static List<Standout> in(Map<String, String> attributes) {
    List<Standout> found = new ArrayList<>();
    String text;
    for (int i = 0; (text = attributes.get(PREFIX.concat(Integer.toString(i)))) != null; i++) {
      String[] words = text.split(" ", 8);
      try {
        Standout each =
            new Standout(
                Long.parseUnsignedLong(words[0], 16),
                Integer.parseInt(words[1]),
                words.length > 7 ? words[7] : "",
                Double.parseDouble(words[2]),
                Double.parseDouble(words[3]),
                Double.parseDouble(words[4]),
                Double.parseDouble(words[5]),
                Long.parseLong(words[6]));
        if (Double.isFinite(each.excess()) && each.peers > 1 && each.rank >= OWN_RANK) {
          found.add(each);
        }
      } catch (NumberFormatException | ArrayIndexOutOfBoundsException ignored) {
        // The file's values do not depend on it.
      }
    }
    return found;
  }

  private String text() {
    return String.join(
        " ",
        Long.toHexString(place),
        Integer.toString(rank),
        Float.toString((float) seconds),
        Float.toString((float) meanSeconds),
        Float.toString((float) visits),
        Float.toString((float) meanVisits),
        Long.toString(peers),
        thread);
  }
}
