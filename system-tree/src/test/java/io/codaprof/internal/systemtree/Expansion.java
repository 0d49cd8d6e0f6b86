package io.codaprof.internal.systemtree;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A walk, written down one element at a time. It checks the shape that CUBE demands. */
final class Expansion implements SystemTreeVisitor {
  final List<Element> elements = new ArrayList<>();
  final List<Placed> processes = new ArrayList<>();
  final Map<Integer, Long> firstIds = new LinkedHashMap<>();
  private final List<Level> path = new ArrayList<>();
  private boolean afterChild;

  static Expansion of(SystemTree tree) throws IOException {
    Expansion expansion = new Expansion();
    tree.walk(expansion);
    assertThat(expansion.path).isEmpty();
    return expansion;
  }

  @Override
  public void enterNode(String className, String name) {
    assertThat(path.isEmpty()).as("only the first node is a root").isEqualTo(elements.isEmpty());
    path.add(new Level(className, name));
    elements.add(Element.node(path));
    afterChild = false;
  }

  @Override
  public void process(int rank, int locations, long firstLocationId) {
    assertThat(afterChild).as("a process after a child node").isFalse();
    assertThat(firstIds.put(rank, firstLocationId)).as("a repeated rank").isNull();
    processes.add(new Placed(List.copyOf(path), rank, locations));
    for (int local = Element.NONE; local < locations; local++) {
      elements.add(new Element(path, rank, local));
    }
  }

  @Override
  public void leaveNode() {
    path.remove(path.size() - 1);
    afterChild = true;
  }

  /** Compares with the naive tree: one record for each element, and ids counted rank by rank. */
  void assertMatches(List<Placed> system) {
    boolean oneMachine = system.stream().map(p -> p.path().get(0)).distinct().count() == 1;
    Set<Element> expected = new HashSet<>();
    long nextId = 0;
    for (Placed process : system.stream().sorted(Comparator.comparing(Placed::rank)).toList()) {
      List<Level> full = new ArrayList<>(oneMachine ? List.of() : List.of(SystemTree.COMMON_ROOT));
      full.addAll(process.path());
      for (int depth = 1; depth <= full.size(); depth++) {
        expected.add(Element.node(full.subList(0, depth)));
      }
      for (int local = Element.NONE; local < process.locations(); local++) {
        expected.add(new Element(full, process.rank(), local));
      }
      assertThat(firstIds.get(process.rank())).as("first id of %s", process).isEqualTo(nextId);
      nextId += process.locations();
    }
    assertThat(elements.size()).isEqualTo(expected.size());
    assertThat(elements.stream().filter(element -> !expected.remove(element))).isEmpty();
  }
}
