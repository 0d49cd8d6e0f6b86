package io.codaprof.internal.agent;

import static io.codaprof.internal.agent.bytecode.Bytecode.code;
import static io.codaprof.internal.agent.bytecode.Bytecode.executable;

import io.codaprof.internal.agent.probe.WaitSite;
import io.codaprof.internal.agent.probe.Waits;
import io.codaprof.internal.profile.RegionDef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Puts {@link Waits} around the blocking instructions of a method. One local holds the token of the
 * wait under way, or null.
 *
 * <p>The JIT refuses a method in which anything can throw past a monitor that it holds. So a probe
 * inside a {@code synchronized} block must be covered by the handler that unlocks it, and that
 * handler must get no probe.
 */
final class WaitProbes {
  private static final String WAITS = Type.getInternalName(Waits.class);
  static final String SITES = Type.getDescriptor(WaitSite[].class);
  private static final String OBJECT = "Ljava/lang/Object;";

  private final MethodNode method;
  private final Map<AbstractInsnNode, RegionDef> places = new LinkedHashMap<>();

  /** Finds the blocking instructions from this one on. */
  WaitProbes(MethodNode method, AbstractInsnNode from, BlockingCalls calls, Hierarchy hierarchy) {
    this.method = method;

    for (AbstractInsnNode node = from; node != null; node = node.getNext()) {
      RegionDef region = null;
      if (node.getOpcode() == Opcodes.MONITORENTER && unlockingHandler(node) != null) {
        region = BlockingCalls.SYNCHRONIZED;
      } else if (node instanceof MethodInsnNode call) {
        region = calls.regionOf(call.owner, call.name, call.desc, hierarchy);
      }
      if (region != null) {
        places.put(node, region);
      }
    }
  }

  boolean isEmpty() {
    return places.isEmpty();
  }

  Collection<RegionDef> regions() {
    return places.values();
  }

  /** Inserts the probes from {@code start} on. Two locals hold the token and the linked sites. */
  void insert(int token, int sites, AbstractInsnNode start) {
    Set<LabelNode> handlers = new LinkedHashSet<>();
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      // A probe in a finally block could overflow the stack and skip it. The next handler ends the
      // wait.
      if (block.type != null
          && method.instructions.indexOf(block.handler) > method.instructions.indexOf(start)) {
        handlers.add(block.handler);
      }
    }
    int site = 0;
    for (AbstractInsnNode place : places.keySet()) {
      surround(place, sites, site++, token);
    }
    for (LabelNode handler : handlers) {
      abandonIn(handler, token);
    }
  }

  static InsnList clear(int token) {
    return code(new InsnNode(Opcodes.ACONST_NULL), new VarInsnNode(Opcodes.ASTORE, token));
  }

  static InsnList abandon(int token) {
    return code(new VarInsnNode(Opcodes.ALOAD, token), probe("abandon", "(" + OBJECT + ")V"));
  }

  private void surround(AbstractInsnNode blocking, int sites, int site, int token) {
    InsnList after =
        code(
            new VarInsnNode(Opcodes.ALOAD, token),
            new VarInsnNode(Opcodes.ALOAD, sites),
            new LdcInsnNode(site),
            probe("end", "(" + OBJECT + SITES + "I)V"));
    after.add(clear(token));
    if (blocking.getOpcode() == Opcodes.MONITORENTER) {
      TryCatchBlockNode cover =
          new TryCatchBlockNode(new LabelNode(), new LabelNode(), unlockingHandler(blocking), null);
      after.insert(cover.start);
      after.add(cover.end);
      method.tryCatchBlocks.add(0, cover);
    }
    method.instructions.insert(blocking, after);
    method.instructions.insertBefore(
        blocking,
        code(
            new VarInsnNode(Opcodes.ALOAD, sites),
            new LdcInsnNode(site),
            probe("begin", "(" + SITES + "I)" + OBJECT),
            new VarInsnNode(Opcodes.ASTORE, token)));
  }

  private @Nullable LabelNode unlockingHandler(AbstractInsnNode monitorEnter) {
    List<AbstractInsnNode> following = markersAfter(monitorEnter);
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (block.type == null && following.contains(block.start) && unlocks(block.handler)) {
        return block.handler;
      }
    }
    return null;
  }

  private static boolean unlocks(LabelNode handler) {
    AbstractInsnNode node = executable(handler);
    for (int i = 0; i < 3 && node != null; i++, node = executable(node.getNext())) {
      if (node.getOpcode() == Opcodes.MONITOREXIT) {
        return true;
      }
    }
    return false;
  }

  private void abandonIn(LabelNode handler, int token) {
    AbstractInsnNode first = executable(handler);
    // Frames name an object under construction by the label that stands right before its NEW.
    if (first == null || first.getOpcode() == Opcodes.NEW) {
      return;
    }
    InsnList cleanUp = abandon(token);
    cleanUp.add(clear(token));
    method.instructions.insertBefore(first, cleanUp);
  }

  /** The labels, lines and frames between an instruction and the next. */
  private static List<AbstractInsnNode> markersAfter(AbstractInsnNode instruction) {
    List<AbstractInsnNode> markers = new ArrayList<>();
    for (var node = instruction.getNext(); node != null && node.getOpcode() < 0; ) {
      markers.add(node);
      node = node.getNext();
    }
    return markers;
  }

  private static MethodInsnNode probe(String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, WAITS, name, descriptor, false);
  }
}
