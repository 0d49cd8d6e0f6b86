package io.codaprof.internal.agent;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the methods of one loader that cannot take long: small, without loops or calls that matter.
 * It follows calls within a package. What it finds needs no throttling, and so voids no compiled
 * code.
 */
final class Triviality {
  private static final int MOST_INSTRUCTIONS = 256;
  private static final int UNBOUNDED = MOST_INSTRUCTIONS + 1;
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

  /**
   * A method that is small and has no loop.
   *
   * @param fixed whether every call that names it runs this very code, and waits for no monitor
   */
  private record Outline(int instructions, List<Call> calls, boolean fixed) {}

  private record Call(String owner, String method) {}

  private final WeakReference<ClassLoader> loader;

  /** The outlines of classes that others call, by name and descriptor. */
  private final Map<String, Map<String, Outline>> called = new ConcurrentHashMap<>();

  Triviality(ClassLoader loader) {
    // Asking a loader of the program's own would run its code in the midst of a transformer.
    this.loader = new WeakReference<>(loader.getClass().getClassLoader() == null ? loader : null);
  }

  /** Ask before any method of the class is changed. */
  Set<MethodNode> trivialMethods(ClassNode type) {
    Map<String, Outline> own = outlines(type);
    Set<MethodNode> trivial = new HashSet<>();
    for (MethodNode method : type.methods) {
      Outline outline = own.get(method.name + method.desc);
      if (!method.name.equals("main") && cost(outline, type.name, own, 0) <= MOST_INSTRUCTIONS) {
        trivial.add(method);
      }
    }
    return trivial;
  }

  /** Instructions, with those of its callees; beyond the limit if there is no bound. */
  private int cost(@Nullable Outline method, String owner, Map<String, Outline> own, int depth) {
    if (method == null || depth > DEEPEST_CALL) {
      return UNBOUNDED;
    }
    int cost = method.instructions;
    for (Call call : method.calls) {
      boolean within = call.owner.equals(owner);
      Map<String, Outline> theirs = within ? own : outlinesOf(call.owner);
      Outline callee = theirs.get(call.method);
      boolean known = callee != null && (within || callee.fixed);
      cost += known ? cost(callee, call.owner, theirs, depth + 1) : UNBOUNDED;
      if (cost >= UNBOUNDED) {
        return UNBOUNDED;
      }
    }
    return cost;
  }

  /** From the class file, so that the answer does not depend on the order in which classes load. */
  private Map<String, Outline> outlinesOf(String name) {
    Map<String, Outline> found = called.get(name);
    if (found == null) {
      found = Map.of();
      ClassLoader source = loader.get();
      try (InputStream in = source == null ? null : source.getResourceAsStream(name + ".class")) {
        if (in != null) {
          ClassNode type = new ClassNode();
          new ClassReader(in).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
          found = outlines(type);
        }
      } catch (IOException | RuntimeException unreadable) {
        // Its callers are measured.
      }
      called.put(name, found);
    }
    return found;
  }

  private static Map<String, Outline> outlines(ClassNode type) {
    Map<String, Outline> outlines = new HashMap<>();
    for (MethodNode method : type.methods) {
      Outline outline = outline(type, method);
      if (outline != null) {
        outlines.put(method.name + method.desc, outline);
      }
    }
    return outlines;
  }

  private static @Nullable Outline outline(ClassNode type, MethodNode method) {
    InsnList code = method.instructions;
    List<Call> calls = new ArrayList<>();
    int instructions = 0;
    for (AbstractInsnNode each = code.getFirst(); each != null; each = each.getNext()) {
      instructions += each.getOpcode() >= 0 ? 1 : 0;
      if (each instanceof MethodInsnNode call && !isCheap(call)) {
        if (!packageOf(call.owner).equals(packageOf(type.name))) {
          return null;
        }
        calls.add(new Call(call.owner, call.name + call.desc));
      }
      if (instructions >= UNBOUNDED
          || each.getOpcode() == Opcodes.MONITORENTER
          || (each instanceof JumpInsnNode jump && code.indexOf(jump.label) < code.indexOf(jump))) {
        return null;
      }
    }
    boolean sole =
        (method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_FINAL | Opcodes.ACC_PRIVATE)) != 0
            || (type.access & Opcodes.ACC_FINAL) != 0
            || method.name.equals("<init>");
    boolean fixed = sole && (method.access & Opcodes.ACC_SYNCHRONIZED) == 0;
    return instructions == 0 ? null : new Outline(instructions, calls, fixed);
  }

  private static String packageOf(String name) {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  private static boolean isCheap(MethodInsnNode call) {
    return CHEAP_CLASSES.contains(call.owner)
        || ((call.owner.startsWith("java/lang/") || call.owner.startsWith("java/util/"))
            && CHEAP_JDK_METHODS.contains(call.name));
  }
}
