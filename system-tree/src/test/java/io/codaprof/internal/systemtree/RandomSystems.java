package io.codaprof.internal.systemtree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Systems of overlapping regular blocks with flaws, so that long runs form and then collide. */
final class RandomSystems {
  private static final List<String> PATTERNS =
      List.of("n%d", "n%d", "n%02d", "n%03d", "n%d.site2.org", "10.0.0.%d", "%d-ib0", "login");
  private static final List<Integer> FIRST_NUMBERS = List.of(0, 1, 7, 8, 9, 97);

  private RandomSystems() {}

  static List<Placed> system(Random random) {
    List<Placed> system = new ArrayList<>();
    Set<Integer> ranks = new HashSet<>();
    long sharedShape = random.nextLong();
    for (int blocks = 1 + random.nextInt(3); blocks > 0; blocks--) {
      Random shape = new Random(random.nextBoolean() ? sharedShape : random.nextLong());
      for (Placed process : block(shape, random)) {
        if (ranks.add(process.rank())) {
          system.add(process);
        }
      }
    }
    return system;
  }

  /** A grid of processes. The last axis runs within a node; ranks take the axes in any order. */
  private static List<Placed> block(Random shape, Random random) {
    int levels = shape.nextInt(4);
    int[] sizes = new int[levels + 1];
    List<Integer> order = new ArrayList<>();
    for (int axis = 0; axis <= levels; axis++) {
      sizes[axis] = 1 + shape.nextInt(shape.nextInt(levels + 1) == 0 ? 12 : 3);
      order.add(axis);
    }
    Collections.shuffle(order, shape);
    int[] strides = new int[levels + 1];
    int span = 1 + shape.nextInt(3);
    for (int axis : order) {
      strides[axis] = shape.nextInt(6) == 0 ? -span : span;
      span = span * sizes[axis] + (shape.nextInt(4) == 0 ? 1 : 0);
    }
    String machine = random.nextInt(8) == 0 ? "m" + random.nextInt(3) : "m0";
    List<Placed> block = new ArrayList<>();
    int firstRank = span + random.nextInt(random.nextBoolean() ? 3 : 500);
    block.add(new Placed(List.of(new Level("machine", machine)), firstRank, 1 + random.nextInt(2)));
    for (int axis = 0; axis <= levels; axis++) {
      Random naming = random.nextBoolean() ? shape : random;
      String pattern = PATTERNS.get(naming.nextInt(PATTERNS.size()));
      int first = FIRST_NUMBERS.get(naming.nextInt(FIRST_NUMBERS.size()));
      boolean numberedThroughout = shape.nextBoolean();
      List<Placed> wider = new ArrayList<>();
      for (int parent = 0; parent < block.size(); parent++) {
        Placed outer = block.get(parent);
        for (int i = 0; i < sizes[axis]; i++) {
          List<Level> path = new ArrayList<>(outer.path());
          int number = first + i + (numberedThroughout ? parent * sizes[axis] : 0);
          if (axis < levels) {
            path.add(new Level("level" + axis, pattern.formatted(number)));
          }
          wider.add(new Placed(path, outer.rank() + i * strides[axis], outer.locations()));
        }
      }
      block = wider;
    }
    return withFlaws(block, random);
  }

  private static List<Placed> withFlaws(List<Placed> block, Random random) {
    int flaws = random.nextBoolean() ? 0 : random.nextInt(1 + block.size() / 2);
    for (; flaws > 0; flaws--) {
      Placed old = block.remove(random.nextInt(block.size()));
      switch (random.nextInt(3)) {
        case 0 -> block.add(new Placed(old.path(), old.rank(), 1 + random.nextInt(5)));
        case 1 -> block.add(new Placed(old.path(), random.nextInt(2000), old.locations()));
        default -> {}
      }
    }
    return block;
  }

  /** Merges in a random grouping, and sends some partial results over the wire. */
  static SystemTree merged(List<Placed> system, Random random) throws MalformedSystemTreeException {
    if (system.size() == 1) {
      return system.get(0).tree();
    }
    List<Placed> order = new ArrayList<>(system);
    if (random.nextInt(4) == 0) {
      Collections.shuffle(order, random);
    }
    int cut = 1 + random.nextInt(order.size() - 1);
    SystemTree left = merged(order.subList(0, cut), random);
    SystemTree right = merged(order.subList(cut, order.size()), random);
    return random.nextBoolean() ? left.merge(right) : SystemTree.decode(right.encode()).merge(left);
  }
}
