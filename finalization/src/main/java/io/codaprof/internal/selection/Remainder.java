package io.codaprof.internal.selection;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.aggregation.PeerComparison;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.MessageTable;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.Standout;
import io.codaprof.internal.snapshot.ProfileCodec;
import io.codaprof.internal.unification.Failure;
import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.ProtoWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The sum of some processes of one cluster that are not kept. */
final class Remainder {
  static final int NAMED_RANKS = 64;
  private static final int MOST_STANDOUTS = 16;

  final int cluster;

  /** The place in the transport of the rank that holds the lowest member. */
  final int holder;

  private final ProcessSum sum;
  private final SamplingFacts sampling = new SamplingFacts();
  private final SummedMessages messages = new SummedMessages();
  private Map<String, String> standouts = Map.of();
  private int processes;
  private int[] lowestRanks;

  Remainder(int cluster, int holder, ProcessEntry first) throws Failure {
    this(cluster, holder, 1, new int[] {first.rank()}, first.profile());
  }

  private Remainder(int cluster, int holder, int processes, int[] ranks, ProcessProfile profile)
      throws Failure {
    this.cluster = cluster;
    this.holder = holder;
    this.processes = processes;
    this.lowestRanks = ranks;
    sum = new ProcessSum(profile.paths().region(CallPaths.ROOT));
    sum.add(profile);
    addFacts(profile.attributes());
    addStandouts(PeerComparison.standoutsOf(profile), ranks[0]);
  }

  /** Adds a process whose rank is above those so far. */
  void add(ProcessEntry higher) throws Failure {
    add(1, new int[] {higher.rank()}, higher.profile());
  }

  void add(Remainder higher) throws Failure {
    add(higher.processes, higher.lowestRanks, higher.sum.profile(higher.carriedFacts()));
  }

  private void add(int count, int[] ranks, ProcessProfile profile) throws Failure {
    processes += count;
    lowestRanks =
        IntStream.concat(Arrays.stream(lowestRanks), Arrays.stream(ranks))
            .limit(NAMED_RANKS)
            .toArray();
    sum.add(profile);
    addFacts(profile.attributes());
    addStandouts(PeerComparison.standoutsOf(profile), ranks[0]);
  }

  private void addStandouts(Map<String, String> attributes, int rank) {
    List<Standout> all = new ArrayList<>(Standout.in(standouts));
    for (Standout each : Standout.in(attributes)) {
      all.add(each.on(rank));
    }
    standouts = Standout.attributes(all, MOST_STANDOUTS);
  }

  private void addFacts(Map<String, String> attributes) {
    sampling.add(attributes);
    messages.add(attributes);
  }

  /** The members' attributes, as they travel with a part of the sum. */
  private Map<String, String> carriedFacts() {
    Map<String, String> facts = sampling.attributes(SamplingFacts.CARRIED_LINES);
    facts.putAll(messages.attributes(SummedMessages.CARRIED));
    facts.putAll(standouts);
    return facts;
  }

  /** The sum as a process of the file, with these attributes and those that name its members. */
  ProcessEntry process(Map<String, String> facts) {
    Map<String, String> attributes = new TreeMap<>(facts);
    attributes.putAll(sampling.attributes(SamplingFacts.STORED_LINES));
    attributes.putAll(messages.attributes(MessageTable.MOST_STORED));
    attributes.putAll(standouts);
    attributes.put(Attributes.PROCESSES, Integer.toString(processes));
    attributes.put(Attributes.RANKS, ranges());
    return new ProcessEntry(lowestRanks[0], sum.profile(attributes));
  }

  private String ranges() {
    StringJoiner ranges = new StringJoiner(",");
    int first = 0;
    for (int last = 0; last < lowestRanks.length; last++) {
      if (last + 1 == lowestRanks.length || lowestRanks[last + 1] != lowestRanks[last] + 1) {
        ranges.add(lowestRanks[first] + (first == last ? "" : "-" + lowestRanks[last]));
        first = last + 1;
      }
    }
    return ranges.toString();
  }

  /** The message {@code Remainder} of selection.proto. */
  ProtoWriter encode() throws IOException {
    return new ProtoWriter()
        .number(1, cluster)
        .number(2, holder)
        .number(3, processes)
        .packed(4, lowestRanks)
        .bytes(5, ProfileCodec.encode(sum.profile(Map.of())))
        .attributes(6, carriedFacts());
  }

  static Remainder decode(ProtoReader in, int clusters) throws IOException {
    int[] numbers = new int[3];
    int[] ranks = {};
    byte[] profile = {};
    Map<String, String> attributes = new TreeMap<>();
    while (in.next()) {
      switch (in.field()) {
        case 1, 2, 3 -> numbers[in.field() - 1] = in.int32();
        case 4 -> ranks = in.packed();
        case 5 -> profile = in.bytes();
        case 6 -> in.attribute(attributes);
        default -> throw in.unknownField();
      }
    }
    require(numbers[0] >= 0 && numbers[0] < clusters, "a sum has no cluster");
    require(ranks.length > 0 && numbers[2] >= ranks.length, "a sum has no members");
    Remainder decoded =
        new Remainder(numbers[0], numbers[1], numbers[2], ranks, ProfileCodec.decode(profile));
    decoded.addFacts(attributes);
    decoded.addStandouts(attributes, ranks[0]);
    return decoded;
  }
}
