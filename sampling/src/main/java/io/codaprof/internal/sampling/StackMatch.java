package io.codaprof.internal.sampling;

import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.RegionTable;
import java.util.ArrayList;
import java.util.List;

/**
 * The nodes of one thread's tree in which a stack can have been taken. There are several where
 * manual regions or entities, which have no frame, lie below the last measured method.
 *
 * <p>A node counts only between its first and its last visit. So a method that has been throttled
 * no longer matches, and is inferred.
 */
final class StackMatch {
  /** The frames before this index are those of the nodes and their callers. */
  int matched;

  List<Node> nodes = new ArrayList<>();

  private final RegionFrames frames;
  private final long time;

  /** Where the tasks of other call paths begin, which the thread may take up at any time. */
  private final List<Node> tasks = new ArrayList<>();

  StackMatch(Recorder recorder, RegionFrames frames, MethodFrame[] stack, long time) {
    this.frames = frames;
    this.time = time;
    Node root = recorder.node(0);
    addWithFrameless(root, nodes);
    findTasks(root);
    nodes.addAll(tasks);
    for (int i = 0; i < stack.length; i++) {
      MethodFrame.Owner owner = stack[i].owner;
      if (owner == MethodFrame.Owner.PROGRAM
          || owner == MethodFrame.Owner.JDK
          || owner == MethodFrame.Owner.MPI_API) {
        List<Node> next = callees(nodes, stack[i]);
        next =
            next.isEmpty() && owner == MethodFrame.Owner.PROGRAM ? callees(tasks, stack[i]) : next;
        if (!next.isEmpty()) {
          nodes = next;
          matched = i + 1;
        }
      }
    }
  }

  private List<Node> callees(List<Node> callers, MethodFrame frame) {
    List<Node> found = new ArrayList<>(0);
    for (int i = 0; i < callers.size(); i++) {
      addCallees(callers.get(i), frame, found);
    }
    return found;
  }

  private void addCallees(Node caller, MethodFrame frame, List<Node> found) {
    for (Node callee = caller.firstCallee(); callee != null; callee = callee.nextSibling()) {
      if (frames.matches(callee.region, frame)) {
        if (callee.mayHaveBeenOpenAt(time)) {
          addWithFrameless(callee, found);
        }
      } else if (frame.owner == MethodFrame.Owner.PROGRAM
          && callee.hasCallees()
          && frames.isBlockingCall(callee.region)) {
        addCallees(callee, frame, found);
      }
    }
  }

  private void addWithFrameless(Node node, List<Node> found) {
    found.add(node);
    for (Node callee = node.firstCallee(); callee != null; callee = callee.nextSibling()) {
      if (callee.region != RegionTable.ASYNC
          && callee.region != RegionTable.OTHER_ROOT
          && !frames.hasFrame(callee.region)
          && callee.mayHaveBeenOpenAt(time)) {
        addWithFrameless(callee, found);
      }
    }
  }

  private void findTasks(Node node) {
    for (Node callee = node.firstCallee(); callee != null; callee = callee.nextSibling()) {
      if (callee.region == RegionTable.ASYNC && callee.mayHaveBeenOpenAt(time)) {
        addWithFrameless(callee, tasks);
      }
      if (callee.isBorrowed()) {
        findTasks(callee);
      }
    }
  }
}
