package io.codaprof.internal.finalization;

import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.ProcessRole;
import io.codaprof.internal.selection.ProcessEntry;
import io.codaprof.internal.selection.ProcessSelection;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.unification.Neighbours;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The processes that one rank sends into the pipeline, each in its place in the system. */
record SelectedProcesses(List<RankProfile> processes, Map<String, String> fileAttributes) {
  private static final Level AGGREGATED = new Level("node", "aggregated");

  /** Selects together with all other ranks, or without a message if all processes are kept. */
  static SelectedProcesses from(Neighbours links, List<RankProfile> held, KeptProcesses keeping)
      throws IOException {
    if (keeping.processes().isAll()) {
      return new SelectedProcesses(held, Map.of());
    }
    List<ProcessEntry> members = new ArrayList<>();
    Map<Integer, List<Level>> places = new HashMap<>();
    for (RankProfile process : held) {
      members.add(new ProcessEntry(process.rank(), process.profile()));
      places.put(process.rank(), process.systemPath());
    }
    ProcessSelection selection = ProcessSelection.of(links, members, keeping);
    List<RankProfile> processes = new ArrayList<>();
    for (ProcessEntry member : selection.members()) {
      List<Level> place = places.getOrDefault(member.rank(), held.get(0).systemPath());
      boolean summed =
          ProcessRole.in(member.profile().attributes()).equals(Optional.of(ProcessRole.AGGREGATED));
      processes.add(
          new RankProfile(
              member.rank(), summed ? List.of(place.get(0), AGGREGATED) : place, member.profile()));
    }
    return new SelectedProcesses(processes, selection.fileAttributes());
  }

  /** The output, with what the file must say about the selection. */
  ProfileTarget describedIn(ProfileTarget output) {
    Map<String, String> attributes = new HashMap<>(output.attributes());
    attributes.putAll(fileAttributes);
    return new ProfileTarget(output.file(), output.aggregation(), output.compress(), attributes);
  }
}
