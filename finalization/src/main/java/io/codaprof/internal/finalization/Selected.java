package io.codaprof.internal.finalization;

import io.codaprof.internal.profile.Keeping;
import io.codaprof.internal.profile.ProcessRole;
import io.codaprof.internal.selection.Member;
import io.codaprof.internal.selection.ProcessSelection;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.unification.Links;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The processes that one rank sends into the pipeline, each in its place in the system. */
record Selected(List<RankProfile> processes, Map<String, String> fileAttributes) {
  private static final Level AGGREGATED = new Level("node", "aggregated");

  /** Collective, unless all processes are kept. */
  static Selected from(Links links, List<RankProfile> held, Keeping keeping) throws IOException {
    if (keeping.processes().isAll()) {
      return new Selected(held, Map.of());
    }
    List<Member> members = new ArrayList<>();
    Map<Integer, List<Level>> places = new HashMap<>();
    for (RankProfile process : held) {
      members.add(new Member(process.rank(), process.profile()));
      places.put(process.rank(), process.systemPath());
    }
    ProcessSelection selection = ProcessSelection.of(links, members, keeping);
    List<RankProfile> processes = new ArrayList<>();
    for (Member member : selection.members()) {
      List<Level> place = places.getOrDefault(member.rank(), held.get(0).systemPath());
      boolean summed =
          ProcessRole.in(member.profile().attributes()).equals(Optional.of(ProcessRole.AGGREGATED));
      processes.add(
          new RankProfile(
              member.rank(), summed ? List.of(place.get(0), AGGREGATED) : place, member.profile()));
    }
    return new Selected(processes, selection.fileAttributes());
  }

  /** The output, with what the file must say about the selection. */
  Output describedIn(Output output) {
    Map<String, String> attributes = new HashMap<>(output.attributes());
    attributes.putAll(fileAttributes);
    return new Output(output.file(), output.aggregation(), output.compress(), attributes);
  }
}
