package io.codaprof.internal.sampling;

import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.RegionTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a stack shows beyond the last measured call, folded so that people can read it.
 *
 * <p>It keeps the methods of the program and its libraries, each once however it recurses, and of
 * the JDK only the methods that the program calls.
 */
final class Chain {
  private static final int LONGEST = 16;

  /** From the outermost call on. */
  final List<MethodFrame> methods = new ArrayList<>();

  /** The MPI call that the last of them made, if any. */
  @Nullable MethodFrame mpiCall;

  Inferred.@Nullable Cause cause;

  /** Whether the thread did Coda's work, or MPJ's on a thread of MPJ's. */
  boolean foreign;

  /** The index of the innermost frame of the program, or -1. It may be before the chain. */
  int lastOfProgram = -1;

  /** The chain of the frames from this index on, which lie in a node of this class. */
  Chain(MethodFrame[] stack, int from, TimeClass inNode) {
    boolean inMpi = inNode == TimeClass.MPI;
    // The JDK's frames at the bottom of a thread only start it, and those of a wait are that wait.
    boolean wantsJdk = from > 0 && inNode == TimeClass.COMPUTATION;
    MethodFrame task = null;
    for (int i = from - 1; i >= 0 && lastOfProgram < 0; i--) {
      lastOfProgram = stack[i].owner == MethodFrame.Owner.PROGRAM ? i : -1;
    }
    for (int i = from; i < stack.length; i++) {
      MethodFrame frame = stack[i];
      if (frame.owner == MethodFrame.Owner.CODA) {
        foreign = true;
        return;
      }
      if (cause != null) {
        continue;
      }
      if (inMpi) {
        cause = frame.serializes() ? Inferred.Cause.SERIALIZATION : null;
      } else if (frame.loadsClasses()) {
        cause = Inferred.Cause.CLASS_LOADING;
        dropTrailingJdk();
      } else if (frame.owner == MethodFrame.Owner.MPI_API) {
        mpiCall = frame;
        inMpi = true;
      } else if (frame.owner == MethodFrame.Owner.MPI_DEVICE) {
        foreign = true;
        return;
      } else if (frame.owner == MethodFrame.Owner.PROGRAM) {
        append(frame);
        lastOfProgram = i;
        wantsJdk = true;
      } else if (frame.owner == MethodFrame.Owner.JDK && wantsJdk) {
        append(frame);
        wantsJdk = false;
      } else if (frame.owner == MethodFrame.Owner.JDK && task == null && !frame.runsTasks()) {
        task = frame;
      }
    }
    if (from == 0 && methods.isEmpty() && task != null && cause == null) {
      // A task of the JDK's own, such as a part of a parallel sort.
      methods.add(task);
    }
  }

  /** The chain of a stack in a node whose measured methods are those from the outermost on. */
  static Chain below(Node node, RegionTable regions, MethodFrame[] stack) {
    List<RegionDef> open = new ArrayList<>();
    for (Node each = node; each.id != 0; each = each.caller()) {
      if (each.region == RegionTable.ASYNC) {
        break;
      }
      RegionDef region = regions.get(each.region);
      if (RegionFrames.isMethod(region)) {
        open.add(region);
      }
    }
    int from = 0;
    for (int i = 0, next = open.size() - 1; i < stack.length && next >= 0; i++) {
      if (RegionFrames.isMethod(open.get(next), stack[i])) {
        from = i + 1;
        next--;
      }
    }
    return new Chain(stack, from, TimeClass.COMPUTATION);
  }

  private void append(MethodFrame frame) {
    for (int i = 0; i < methods.size(); i++) {
      if (methods.get(i).name.equals(frame.name)) {
        methods.subList(i + 1, methods.size()).clear();
        return;
      }
    }
    if (methods.size() == LONGEST) {
      methods.remove(LONGEST / 2);
    }
    methods.add(frame);
  }

  /** Which call happened to need a class is of no interest. */
  private void dropTrailingJdk() {
    if (!methods.isEmpty() && methods.get(methods.size() - 1).owner == MethodFrame.Owner.JDK) {
      methods.remove(methods.size() - 1);
    }
  }
}
