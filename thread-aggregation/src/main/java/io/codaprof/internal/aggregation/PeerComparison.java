package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.SizeKey;
import io.codaprof.internal.profile.Standout;
import io.codaprof.internal.profile.TimeClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the threads of one process that stand out, in memory that does not grow with their number.
 * Like a report, it compares own work, and adds up the call paths that have the same names or
 * differ only in the attributes of entities.
 */
public final class PeerComparison {
  private static final int MOST_PER_PROCESS = 8;
  private static final int MOST_PER_PLACE = 4;
  private static final double LEAST_RATIO = 1.1;

  /** A single visit varies more than a total. */
  private static final double LEAST_RATIO_PER_VISIT = 1.5;

  /** An excess counts from this part of the thread's own work. */
  private static final double LEAST_SHARE = 0.02;

  // The traits of a call path.
  private static final int WORK = 1;
  private static final int IO = 2;
  private static final int INFERRED = 4;
  private static final int IN_ENTITY = 8;

  private record Candidate(String name, double seconds, double visits, double work) {
    boolean hasMoreThan(Candidate other) {
      return seconds != other.seconds ? seconds > other.seconds : name.compareTo(other.name) < 0;
    }

    boolean isSlowerThan(Candidate other) {
      double lead = seconds * other.visits - other.seconds * visits;
      return lead != 0 ? lead > 0 : hasMoreThan(other);
    }
  }

  private final List<MetricDef> metrics;
  private final CallPaths paths;
  private final int time;
  private final int visits;

  /** The tree of names. */
  private CallPaths places;

  private int[] placeOfPath = new int[1];
  private int placed = 1;
  private byte[] traitsOfPath;
  private double[] zeros = {};

  // By place, over all threads.
  private double[] allSeconds = {};
  private double[] allVisits = {};
  private double[] peers = {};
  private final Map<Integer, List<Candidate>> longest = new HashMap<>();
  private final Map<Integer, Candidate> slowestPerVisit = new HashMap<>();

  // By place, of the thread at hand.
  private double[] ownSeconds = {};
  private double[] ownVisits = {};
  private double[] ownPeers = {};

  PeerComparison(List<MetricDef> metrics, CallPaths paths) {
    this.metrics = metrics;
    this.paths = paths;
    time = sumNamed(MetricDef.TIME);
    visits = sumNamed(MetricDef.VISITS);
    traitsOfPath = new byte[] {(byte) traitsOf(paths.region(CallPaths.ROOT))};
    places = new CallPaths(named(paths.region(CallPaths.ROOT)));
  }

  /** What the process has on record, or else what its locations of a single thread tell. */
  public static Map<String, String> standoutsOf(ProcessProfile process) {
    List<Standout> recorded = Standout.in(process.attributes());
    if (!recorded.isEmpty() || process.locations().size() < 2) {
      return Standout.attributes(recorded, recorded.size());
    }
    PeerComparison comparison = new PeerComparison(process.metrics(), process.paths());
    for (ProfileLocation each : process.locations()) {
      comparison.add(Reaggregation.threadName(each), each.threads(), each.values());
    }
    return comparison.attributes();
  }

  PeerComparison copy() {
    PeerComparison copy = new PeerComparison(metrics, paths);
    copy.places = places.copy();
    copy.placeOfPath = placeOfPath.clone();
    copy.placed = placed;
    copy.traitsOfPath = traitsOfPath.clone();
    copy.allSeconds = allSeconds.clone();
    copy.allVisits = allVisits.clone();
    copy.peers = peers.clone();
    for (Map.Entry<Integer, List<Candidate>> each : longest.entrySet()) {
      copy.longest.put(each.getKey(), new ArrayList<>(each.getValue()));
    }
    copy.slowestPerVisit.putAll(slowestPerVisit);
    return copy;
  }

  /** Adds a location. One of several threads counts only towards the mean. */
  void add(String name, long threads, LocationValues values) {
    if (time < 0) {
      return;
    }
    placeNewPaths();
    int size = values.size();
    int[] ids = values.paths();
    double[] times = column(values, time);
    double[] calls = column(values, visits);
    double[] paused = column(values, sumNamed(Inferred.GC_TIME));
    double[] blocked = column(values, sumNamed(Inferred.BLOCKED_TIME));
    double[] waiting = column(values, sumNamed(Inferred.WAITING_TIME));
    double[] counts = column(values, threads > 1 ? sumNamed(MetricDef.NUM_THREADS) : -1);
    int[] visited = new int[size];
    int found = 0;
    double work = 0;
    for (int cell = 0; cell < size; cell++) {
      int traits = traitsOfPath[ids[cell]];
      // A worker borrows the call path that submitted its task, without a visit.
      boolean came = visits < 0 ? times[cell] > 0 : calls[cell] > 0 || (traits & INFERRED) != 0;
      if (!came || (traits & WORK) == 0) {
        continue;
      }
      // To wait for a device is what I/O is.
      double stopped = paused[cell] + blocked[cell] + ((traits & IO) != 0 ? 0 : waiting[cell]);
      double seconds = times[cell] > stopped ? times[cell] - stopped : 0;
      int place = placeOfPath[ids[cell]];
      if (ownPeers[place] == 0) {
        visited[found++] = place;
      }
      double here = ownPeers[place] + (counts[cell] > 0 ? counts[cell] : threads);
      ownPeers[place] = here < threads ? here : threads;
      ownSeconds[place] += seconds;
      ownVisits[place] += calls[cell];
      work += seconds;
    }
    for (int i = 0; i < found; i++) {
      int place = visited[i];
      allSeconds[place] += ownSeconds[place];
      allVisits[place] += ownVisits[place];
      peers[place] += ownPeers[place];
      if (threads == 1 && ownSeconds[place] > LEAST_SHARE * work) {
        offer(place, new Candidate(name, ownSeconds[place], ownVisits[place], work));
      }
      ownSeconds[place] = 0;
      ownVisits[place] = 0;
      ownPeers[place] = 0;
    }
  }

  Map<String, String> attributes() {
    List<Standout> found = new ArrayList<>();
    for (Map.Entry<Integer, List<Candidate>> each : longest.entrySet()) {
      int place = each.getKey();
      List<Candidate> candidates = new ArrayList<>(each.getValue());
      Candidate slowest = slowestPerVisit.get(place);
      boolean listed = false;
      for (Candidate candidate : candidates) {
        listed |= isSame(candidate, slowest);
      }
      if (slowest != null && !listed) {
        candidates.add(slowest);
      }
      for (Candidate candidate : candidates) {
        addIfItStandsOut(place, candidate, found);
      }
    }
    return Standout.attributes(found, MOST_PER_PROCESS);
  }

  /** A record's own method takes tens of milliseconds to link in a cold JVM. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(Candidate one, @Nullable Candidate other) {
    return one == other;
  }

  private void addIfItStandsOut(int place, Candidate it, List<Standout> found) {
    double mean = allSeconds[place] / peers[place];
    double atUsualSpeed = it.visits * allSeconds[place] / allVisits[place];
    if (it.seconds >= LEAST_RATIO * mean
        || (it.visits > 1 && it.seconds >= LEAST_RATIO_PER_VISIT * atUsualSpeed)) {
      Standout standout =
          new Standout(
              hashOf(place),
              Standout.OWN_RANK,
              it.name,
              it.seconds,
              mean,
              it.visits,
              allVisits[place] / peers[place],
              (long) peers[place]);
      if (standout.excess() >= LEAST_SHARE * it.work) {
        found.add(standout);
      }
    }
  }

  private void offer(int place, Candidate candidate) {
    List<Candidate> best = longest.get(place);
    if (best == null) {
      best = new ArrayList<>(2);
      longest.put(place, best);
    }
    int at = best.size();
    while (at > 0 && candidate.hasMoreThan(best.get(at - 1))) {
      at--;
    }
    best.add(at, candidate);
    if (best.size() > MOST_PER_PLACE) {
      best.remove(MOST_PER_PLACE);
    }
    Candidate slowest = slowestPerVisit.get(place);
    if (candidate.visits > 1 && (slowest == null || candidate.isSlowerThan(slowest))) {
      slowestPerVisit.put(place, candidate);
    }
  }

  private void placeNewPaths() {
    if (placeOfPath.length < paths.size()) {
      placeOfPath = Arrays.copyOf(placeOfPath, Math.max(paths.size(), 2 * placed));
      traitsOfPath = Arrays.copyOf(traitsOfPath, placeOfPath.length);
    }
    int[] namedRegions = new int[placed < paths.size() ? paths.regions().size() : 0];
    int[] traitsOfRegion = new int[namedRegions.length];
    for (; placed < paths.size(); placed++) {
      int region = paths.regionId(placed);
      if (namedRegions[region] == 0) {
        namedRegions[region] = places.define(named(paths.region(placed)));
        traitsOfRegion[region] = traitsOf(paths.region(placed));
      }
      int parent = paths.parent(placed);
      traitsOfPath[placed] = (byte) (traitsOfRegion[region] | (traitsOfPath[parent] & IN_ENTITY));
      boolean entity = (traitsOfPath[placed] & IN_ENTITY) != 0;
      placeOfPath[placed] =
          places.child(
              placeOfPath[parent],
              namedRegions[region],
              entity ? List.of() : paths.parameters(placed));
    }
    if (ownPeers.length < places.size()) {
      int size = Math.max(places.size(), 2 * ownPeers.length);
      allSeconds = Arrays.copyOf(allSeconds, size);
      allVisits = Arrays.copyOf(allVisits, size);
      peers = Arrays.copyOf(peers, size);
      ownSeconds = new double[size];
      ownVisits = new double[size];
      ownPeers = new double[size];
    }
  }

  private long hashOf(int place) {
    List<Integer> chain = new ArrayList<>();
    for (int at = place; at != CallPaths.NO_PARENT; at = places.parent(at)) {
      chain.add(at);
    }
    long hash = SizeKey.ROOT;
    for (int i = chain.size() - 1; i >= 0; i--) {
      Map<String, String> parameters = new HashMap<>();
      for (Parameter each : places.parameters(chain.get(i))) {
        parameters.put(each.key(), each.value());
      }
      hash = Standout.place(hash, places.region(chain.get(i)).name(), parameters);
    }
    return hash;
  }

  private static RegionDef named(RegionDef region) {
    return RegionDef.of(RegionDef.PARADIGM_USER, region.name(), RegionDef.ROLE_FUNCTION);
  }

  private int sumNamed(MetricDef metric) {
    int index = MetricDef.indexOf(metrics, metric.name());
    return index >= 0 && metrics.get(index).kind().isSum() ? index : -1;
  }

  private static int traitsOf(RegionDef region) {
    TimeClass kind = TimeClass.of(region);
    return (kind.isWork() && !region.role().equals(RegionDef.ROLE_ARTIFICIAL) ? WORK : 0)
        | (kind == TimeClass.IO ? IO : 0)
        | (Inferred.is(region) ? INFERRED : 0)
        | (region.attributes().containsKey(Attributes.ENTITY) ? IN_ENTITY : 0);
  }

  /** Shared zeros for a metric that the location lacks. */
  private double[] column(LocationValues values, int metric) {
    int[] filled = metric < 0 ? new int[0] : values.column(metric).filled();
    if (filled != null && filled.length == 0) {
      zeros = zeros.length < values.size() ? new double[values.size()] : zeros;
      return zeros;
    }
    double[] cells = new double[values.size()];
    long[] words = values.column(metric).words();
    boolean whole = values.column(metric).kind() == MetricDef.Kind.LONG_SUM;
    for (int i = 0; i < (filled == null ? cells.length : filled.length); i++) {
      int cell = filled == null ? i : filled[i];
      cells[cell] = whole ? (double) words[cell] : Double.longBitsToDouble(words[cell]);
    }
    return cells;
  }
}
