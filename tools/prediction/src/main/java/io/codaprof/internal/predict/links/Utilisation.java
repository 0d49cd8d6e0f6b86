package io.codaprof.internal.predict.links;

import io.codaprof.internal.predict.network.Network;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** How busy the links were in a replay. */
public final class Utilisation {
  /**
   * What one link has carried.
   *
   * @param name such as {@code node 3 -> switch 1.0}
   * @param share its busy part of the run, from 0 to 1
   */
  public record Load(String name, long bytes, double busySeconds, double share) {}

  private final Topology topology;
  private final List<Link> ranking;
  final double seconds;

  private Utilisation(LinkNetwork network, double runSeconds) {
    topology = network.topology;
    ranking =
        network.links.values().stream()
            .filter(link -> link.bytes > 0)
            .sorted(
                Comparator.<Link>comparingLong(link -> -link.bytes)
                    .thenComparingInt(link -> link.from)
                    .thenComparingInt(link -> link.to))
            .toList();
    // A message that nobody receives may outlast the run.
    seconds = ranking.stream().mapToDouble(link -> link.freeAt).reduce(runSeconds, Math::max);
  }

  /** The use of a network in a run of this length. Empty for one without links. */
  public static Optional<Utilisation> of(Network network, double seconds) {
    return network instanceof LinkNetwork linked
        ? Optional.of(new Utilisation(linked, seconds))
        : Optional.empty();
  }

  /** How many links the machine has, idle ones included. */
  public long links() {
    return topology.links();
  }

  /** The loads of at most so many links that carried bytes, the busiest first. */
  public List<Load> busiest(int most) {
    return ranking.stream()
        .limit(most)
        .map(
            link ->
                new Load(
                    topology.name(link.from) + " -> " + topology.name(link.to),
                    link.bytes,
                    link.busy,
                    link.busy / seconds))
        .toList();
  }

  /** The text of a standalone SVG file. It needs {@link LinkNetwork#withHistory}. */
  public String plot(String machineName) {
    return UtilisationPlot.draw(this, "Link utilisation on " + machineName);
  }

  /** The busy share of each bin of time, for the link at this place in {@link #busiest}. */
  double[] overTime(int place) {
    return Objects.requireNonNull(ranking.get(place).history).shares(seconds);
  }
}
