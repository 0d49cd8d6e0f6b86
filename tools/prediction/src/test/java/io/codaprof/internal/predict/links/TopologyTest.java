package io.codaprof.internal.predict.links;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class TopologyTest {
  @Property(seed = "11", tries = 40)
  void everyRouteOfAGridIsShortest(
      @ForAll boolean torus,
      @ForAll @Size(min = 1, max = 3) List<@IntRange(min = 1, max = 5) Integer> sizes) {
    checkRoutes(
        new Grid(torus, sizes.stream().mapToInt(Integer::intValue).toArray()),
        (from, to) -> {
          int hops = 2;
          int stride = 1;
          for (int size : sizes) {
            int apart = Math.abs(from / stride % size - to / stride % size);
            hops += torus ? Math.min(apart, size - apart) : apart;
            stride *= size;
          }
          return hops;
        });
  }

  @Property(seed = "11", tries = 40)
  void everyRouteOfAFatTreeIsShortest(
      @ForAll @IntRange(min = 2, max = 4) int arity,
      @ForAll @IntRange(min = 1, max = 3) int levels,
      @ForAll @IntRange(min = 1, max = 4) int uplinks) {
    checkRoutes(
        new FatTree(arity, levels, Math.min(arity, uplinks)),
        (from, to) -> {
          int hops = 0;
          for (int span = 1; from / span != to / span; span *= arity) {
            hops += 2;
          }
          return hops;
        });
  }

  @Property(seed = "11", tries = 20)
  void staticRoutesOfAFullTreeCarryAShiftWithoutSharing(
      @ForAll @IntRange(min = 1, max = 63) int shift) {
    Topology tree = new FatTree(4, 3, 4);
    Set<List<Integer>> used = new HashSet<>();
    int[] next = new int[1];
    for (int from = 0; from < 64; from++) {
      int to = (from + shift) % 64;
      for (int vertex = from; vertex != to; vertex = next[0]) {
        tree.next(vertex, to, next);
        assertThat(used.add(List.of(vertex, next[0]))).isTrue();
      }
    }
  }

  /** Follows all choices between all nodes, which must use just the links that it claims. */
  private static void checkRoutes(Topology topology, IntBinaryOperator distance) {
    Set<List<Integer>> links = new HashSet<>();
    int[] choices = new int[topology.mostChoices()];
    for (int from = 0; from < topology.nodes(); from++) {
      for (int to = 0; to < topology.nodes(); to++) {
        Set<Integer> front = Set.of(from);
        for (int hops = from == to ? 0 : distance.applyAsInt(from, to); hops > 0; hops--) {
          Set<Integer> reached = new HashSet<>();
          for (int vertex : front) {
            for (int i = topology.next(vertex, to, choices) - 1; i >= 0; i--) {
              reached.add(choices[i]);
              links.add(List.of(vertex, choices[i]));
            }
          }
          front = reached;
        }
        assertThat(front).isEqualTo(Set.of(to));
      }
    }
    assertThat(links).allMatch(link -> links.contains(List.of(link.get(1), link.get(0))));
    assertThat((long) links.size()).isEqualTo(topology.nodes() == 1 ? 0 : topology.links());
  }
}
