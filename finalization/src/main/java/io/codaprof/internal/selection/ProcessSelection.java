package io.codaprof.internal.selection;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.InferredTime;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProcessRole;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.Neighbours;
import io.codaprof.internal.unification.Phase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one rank has to write after selection: its own process, a cluster's sum, or nothing.
 *
 * @param members in the order of their ranks
 * @param fileAttributes how many processes there were and how many are kept; empty if all are
 */
public record ProcessSelection(List<ProcessEntry> members, Map<String, String> fileAttributes) {
  /** Collective. Takes the processes that this rank holds, at least one, in the order of rank. */
  public static ProcessSelection of(
      Neighbours links, List<ProcessEntry> held, KeptProcesses keeping) throws IOException {
    AllProcesses exchange = new AllProcesses(links, held.size());
    RegionTimeRanges.Codec codec = new RegionTimeRanges.Codec();
    RegionTimeRanges subtree =
        exchange.reduce(i -> RegionTimeRanges.of(secondsByRegion(held.get(i))), codec);
    RegionTimeRanges space =
        codec.decode(links.broadcast(Phase.SELECTION, codec.encode(subtree.withSignal())));
    int places = Math.max(1, keeping.processes().of(space.processes()));
    if (places == space.processes()) {
      return new ProcessSelection(held, Map.of());
    }
    int[] ranks = held.stream().mapToInt(ProcessEntry::rank).toArray();
    double[][] vectors =
        held.stream().map(each -> space.vectorOf(secondsByRegion(each))).toArray(double[][]::new);
    // Half of the places, so that clusters can differ in their number of representatives.
    int k = Math.max(1, Math.min(keeping.maxClusters(), places / 2));
    KMeans clustering = new KMeans(exchange, ranks, vectors, k);
    int outliers = Math.min(keeping.outliers().of(places), places - 1);
    Roles roles = new Roles(exchange, clustering, ranks, places, outliers);
    return new ProcessSelection(
        apply(links, held, clustering, roles),
        Map.of(
            Attributes.PROCESSES, Integer.toString(space.processes()),
            Attributes.KEPT_PROCESSES, Integer.toString(places)));
  }

  private static List<ProcessEntry> apply(
      Neighbours links, List<ProcessEntry> held, KMeans clustering, Roles roles)
      throws IOException {
    int[] sizes = clustering.sizes();
    List<ProcessEntry> result = new ArrayList<>();
    Remainders remainders = new Remainders(links, sizes.length);
    for (int i = 0; i < held.size(); i++) {
      ProcessEntry member = held.get(i);
      int cluster = clustering.clusterOf(i);
      if (roles.of(i) == ProcessRole.AGGREGATED) {
        remainders.add(cluster, member);
      } else {
        Map<String, String> facts = facts(roles.of(i), cluster, sizes);
        facts.put(Attributes.DISTANCE, Float.toString((float) roles.distance(i)));
        result.add(labelled(member, facts));
      }
    }
    for (Remainder each : remainders.exchange()) {
      result.add(each.process(facts(ProcessRole.AGGREGATED, each.cluster, sizes)));
    }
    result.sort(Comparator.comparingInt(ProcessEntry::rank));
    return result;
  }

  private static Map<String, String> facts(ProcessRole role, int cluster, int[] sizes) {
    Map<String, String> facts = new TreeMap<>();
    facts.put(Attributes.ROLE, role.keyword());
    facts.put(Attributes.CLUSTER, Integer.toString(cluster));
    facts.put(Attributes.CLUSTER_SIZE, Integer.toString(sizes[cluster]));
    return facts;
  }

  private static ProcessEntry labelled(ProcessEntry member, Map<String, String> facts) {
    ProcessProfile profile = member.profile();
    Map<String, String> attributes = new TreeMap<>(profile.attributes());
    attributes.putAll(facts);
    return new ProcessEntry(
        member.rank(),
        new ProcessProfile(profile.metrics(), profile.paths(), profile.locations(), attributes));
  }

  /** Exclusive time with what was inferred from it, over all call paths and threads. */
  private static Map<RegionDef.Key, Double> secondsByRegion(ProcessEntry member) {
    ProcessProfile profile = member.profile();
    int time = MetricDef.indexOf(profile.metrics(), MetricDef.TIME.name());
    List<RegionDef> regions = profile.paths().regions();
    double[] seconds = new double[regions.size()];
    CallPaths paths = profile.paths();
    int[] regionOfPath = new int[paths.size()];
    Arrays.setAll(regionOfPath, path -> paths.regionId(InferredTime.measuredPath(paths, path)));
    for (ProfileLocation location : profile.locations()) {
      LocationValues values = location.values();
      for (int cell = 0; time >= 0 && cell < values.size(); cell++) {
        seconds[regionOfPath[values.path(cell)]] += values.column(time).getDouble(cell);
      }
    }
    Map<RegionDef.Key, Double> byRegion = new HashMap<>();
    for (int region = 0; region < seconds.length; region++) {
      if (regions.get(region).key().equals(RegionDef.THREADS.key())) {
        seconds[region] = InferredTime.beyondChance(seconds[region]);
      }
      if (seconds[region] != 0 && Double.isFinite(seconds[region])) {
        byRegion.put(regions.get(region).key(), seconds[region]);
      }
    }
    return byRegion;
  }
}
