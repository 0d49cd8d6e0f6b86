package io.codaprof.internal.systemtree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SystemTreePropertiesTest {
  @Property(seed = "1", tries = 500)
  void anyGroupingExpandsToTheNaiveTree(@ForAll Random random) throws IOException {
    List<Placed> system = RandomSystems.system(random);
    SystemTree tree = RandomSystems.merged(system, random);

    Expansion expansion = Expansion.of(tree);

    expansion.assertMatches(system);
    assertThat(tree.processCount()).isEqualTo(system.size());
    assertThat(tree.locationCount()).isEqualTo(system.stream().mapToLong(Placed::locations).sum());
    SystemTree regrouped = SystemTree.decode(Placed.merged(system).encode());
    assertThat(Expansion.of(regrouped).elements).isEqualTo(expansion.elements);
  }

  @Property(seed = "2", tries = 150)
  void theIndexAgreesWithTheWalkInBothDirections(@ForAll Random random) throws IOException {
    SystemTree tree = Placed.merged(RandomSystems.system(random));
    List<Element> elements = Expansion.of(tree).elements;

    assertThat(tree.elementCount()).isEqualTo(elements.size());
    for (int index = 0; index < elements.size(); index++) {
      assertThat(tree.elementAt(index)).isEqualTo(elements.get(index));
      assertThat(tree.indexOf(elements.get(index))).isEqualTo(index);
    }
  }

  @Property(seed = "3", tries = 1000)
  void mergingFailsExactlyWhenARankIsShared(@ForAll Random random) throws IOException {
    List<Placed> left = stridedNodes("a", random);
    List<Placed> right = stridedNodes("b", random);
    List<Integer> shared = new ArrayList<>(left.stream().map(Placed::rank).toList());
    shared.retainAll(right.stream().map(Placed::rank).toList());
    SystemTree a = Placed.merged(left);
    SystemTree b = Placed.merged(right);

    if (shared.isEmpty()) {
      left.addAll(right);
      Expansion.of(a.merge(b)).assertMatches(left);
    } else {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> a.merge(b))
          .satisfies(
              e -> assertThat(Integer.valueOf(e.getMessage().split(" ", 3)[1])).isIn(shared));
    }
  }

  private static List<Placed> stridedNodes(String prefix, Random random) {
    List<Placed> system = new ArrayList<>();
    Set<Integer> ranks = new HashSet<>();
    for (int node = random.nextInt(2); node >= 0; node--) {
      int first = random.nextInt(100);
      int stride = 1 + random.nextInt(18);
      for (int i = random.nextInt(14); i >= 0; i--) {
        if (ranks.add(first + i * stride)) {
          system.add(Placed.on(first + i * stride, 1 + node, prefix + node));
        }
      }
    }
    return system;
  }
}
