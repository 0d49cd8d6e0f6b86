package io.codaprof.internal.agent;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the methods of a class that cannot take long: small, without loops or calls that matter.
 */
final class Triviality {
  private static final int MOST_INSTRUCTIONS = 80;
  private static final int DEEPEST_CALL = 4;

  /** Region is here so that a helper which only enters one does not close it on returning. */
  private static final Set<String> CHEAP_CLASSES =
      Set.of(
          "io/codaprof/Coda",
          "io/codaprof/Region",
          "io/codaprof/Region$Scope",
          "io/codaprof/events/Counter",
          "io/codaprof/events/DoubleCounter",
          "io/codaprof/model/Block",
          "io/codaprof/model/LoopBlock",
          "io/codaprof/model/Value",
          "java/lang/Boolean",
          "java/lang/Byte",
          "java/lang/Character",
          "java/lang/Double",
          "java/lang/Enum",
          "java/lang/Float",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Math",
          "java/lang/Record",
          "java/lang/Short",
          "java/lang/StrictMath",
          "java/lang/StringBuilder",
          "java/util/Objects");

  private static final Set<String> CHEAP_JDK_METHODS =
      Set.of("<init>", "charAt", "desiredAssertionStatus", "getClass", "isEmpty", "length", "size");

  private final String className;
  private final Map<String, MethodNode> methods = new HashMap<>();

  Triviality(ClassNode type) {
    className = type.name;
    for (MethodNode method : type.methods) {
      methods.put(method.name + method.desc, method);
    }
  }

  /** Ask before any method of the class is changed. */
  boolean isTrivial(MethodNode method) {
    return cost(method, 0) <= MOST_INSTRUCTIONS;
  }

  /** Instructions, with those of the class's own callees; beyond the limit if there is no bound. */
  private int cost(MethodNode method, int depth) {
    int unbounded = MOST_INSTRUCTIONS + 1;
    if (method.instructions.size() == 0 || depth > DEEPEST_CALL) {
      return unbounded;
    }
    int cost = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      cost += instruction.getOpcode() >= 0 ? 1 : 0;
      if (instruction instanceof MethodInsnNode call && !isCheap(call)) {
        MethodNode callee =
            call.owner.equals(className) ? methods.get(call.name + call.desc) : null;
        cost += callee == null ? unbounded : cost(callee, depth + 1);
      }
      if (cost >= unbounded
          || instruction.getOpcode() == Opcodes.MONITORENTER
          || (instruction instanceof JumpInsnNode jump
              && method.instructions.indexOf(jump.label) < method.instructions.indexOf(jump))) {
        return unbounded;
      }
    }
    return cost;
  }

  private static boolean isCheap(MethodInsnNode call) {
    return CHEAP_CLASSES.contains(call.owner)
        || ((call.owner.startsWith("java/lang/") || call.owner.startsWith("java/util/"))
            && CHEAP_JDK_METHODS.contains(call.name));
  }
}
