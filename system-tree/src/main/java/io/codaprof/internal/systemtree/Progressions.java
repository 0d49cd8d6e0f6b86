package io.codaprof.internal.systemtree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Lists a tree's ranks as arithmetic progressions, forgetting the nodes.
 *
 * <p>A process record and the runs around it span a grid of ranks with one axis for each. Axes that
 * continue one another are fused, so a regular machine is a single progression. What remains of a
 * grid is cut along the axis that gives the fewest pieces.
 */
final class Progressions {
  /**
   * Shorter progressions with gaps become single ranks. Scattered placement pairs ranks up by
   * chance, and every distinct stride would cost each later look-up a search.
   */
  private static final int MIN_STRIDED_COUNT = 8;

  private record Axis(long stride, long count) implements Comparable<Axis> {
    /** How many ranks along this axis go into one progression. */
    long ranksPerPiece() {
      return stride == 1 || count >= MIN_STRIDED_COUNT ? count : 1;
    }

    @Override
    public int compareTo(Axis other) {
      return Long.compare(stride, other.stride);
    }
  }

  private final List<ProcessRun> pieces = new ArrayList<>();
  private final List<Axis> enclosing = new ArrayList<>();
  private long allowance;

  private Progressions(long allowance) {
    this.allowance = allowance;
  }

  static List<ProcessRun> of(List<Contents> trees) {
    Progressions progressions = new Progressions(Long.MAX_VALUE);
    for (Contents tree : trees) {
      progressions.collect(tree, 0);
    }
    return progressions.pieces;
  }

  /** For a tree that is not yet trusted: refuses, before allocating, to exceed the limit. */
  static List<ProcessRun> atMost(long limit, Contents tree) throws MalformedSystemTreeException {
    Progressions progressions = new Progressions(limit);
    progressions.collect(tree, 0);
    if (progressions.allowance < 0) {
      throw new MalformedSystemTreeException(
          "its ranks are scattered over more than " + limit + " ranges");
    }
    return progressions.pieces;
  }

  private void collect(Contents contents, long offset) {
    for (ProcessRun run : contents.processes) {
      List<Axis> axes = new ArrayList<>(enclosing);
      axes.add(new Axis(run.stride(), run.count()));
      addGrid(run.firstRank() + offset, fuse(axes), run.locations());
    }
    for (NodeRun run : contents.children) {
      // A descending axis is the same ranks as an ascending one from its far end.
      long stride = run.step().ranks();
      enclosing.add(new Axis(Math.abs(stride), run.count()));
      collect(run.contents(), offset + Math.min(stride, 0) * (run.count() - 1));
      enclosing.remove(enclosing.size() - 1);
    }
  }

  private static List<Axis> fuse(List<Axis> axes) {
    Collections.sort(axes);
    List<Axis> fused = new ArrayList<>(axes.size());
    for (Axis axis : axes) {
      if (axis.count > 1) {
        Axis last = fused.isEmpty() ? null : fused.get(fused.size() - 1);
        if (last != null && last.stride * last.count == axis.stride) {
          fused.set(fused.size() - 1, new Axis(last.stride, last.count * axis.count));
        } else {
          fused.add(axis);
        }
      }
    }
    return fused;
  }

  private void addGrid(long firstRank, List<Axis> axes, int locations) {
    Axis along = new Axis(1, 1);
    int alongIndex = -1;
    long ranks = 1;
    for (int i = 0; i < axes.size(); i++) {
      ranks *= axes.get(i).count;
      if (axes.get(i).ranksPerPiece() > along.count) {
        along = axes.get(i);
        alongIndex = i;
      }
    }
    if (alongIndex >= 0) {
      axes.remove(alongIndex);
    }
    long pieceCount = ranks / along.count;
    allowance -= pieceCount;
    for (long piece = 0; allowance >= 0 && piece < pieceCount; piece++) {
      long rank = firstRank;
      long rest = piece;
      for (Axis axis : axes) {
        rank += rest % axis.count * axis.stride;
        rest /= axis.count;
      }
      pieces.add(new ProcessRun(rank, (int) along.count, (int) along.stride, locations));
    }
  }
}
