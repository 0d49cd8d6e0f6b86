package io.codaprof.internal.agent.bytecode;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Questions and small edits that the instrumentation of a method needs. */
public final class Bytecode {
  private Bytecode() {}

  public static InsnList code(AbstractInsnNode... instructions) {
    InsnList list = new InsnList();
    for (AbstractInsnNode instruction : instructions) {
      list.add(instruction);
    }
    return list;
  }

  /** The first real instruction from here on, past labels, lines and frames. */
  public static @Nullable AbstractInsnNode executable(@Nullable AbstractInsnNode from) {
    AbstractInsnNode node = from;
    while (node != null && node.getOpcode() < 0) {
      node = node.getNext();
    }
    return node;
  }

  /**
   * A constructor's call to {@code super(...)} or {@code this(...)}. Null if there is not exactly
   * one after which the object is always initialized.
   */
  public static @Nullable AbstractInsnNode delegation(MethodNode constructor) {
    AbstractInsnNode found = null;
    int unconstructed = 0;
    for (AbstractInsnNode node : constructor.instructions) {
      if (node.getOpcode() == Opcodes.NEW) {
        unconstructed++;
      } else if (node instanceof MethodInsnNode call && call.name.equals("<init>")) {
        if (unconstructed > 0) {
          unconstructed--;
        } else if (found == null) {
          found = node;
        } else {
          return null;
        }
      } else if (found != null
          && node instanceof FrameNode frame
          && frame.local.contains(Opcodes.UNINITIALIZED_THIS)) {
        return null;
      }
    }
    return found;
  }

  /** The locals of a stack-map frame, with more of them from this slot on. */
  public static List<Object> withLocals(List<Object> locals, int slot, List<Object> added) {
    List<Object> all = new ArrayList<>(locals);
    int used = 0;
    for (Object local : locals) {
      used += Opcodes.LONG.equals(local) || Opcodes.DOUBLE.equals(local) ? 2 : 1;
    }
    for (; used < slot; used++) {
      all.add(Opcodes.TOP);
    }
    all.addAll(added);
    return all;
  }

  /** The locals of the frame with which a method of this class begins. */
  public static List<Object> firstLocals(String owner, MethodNode method) {
    List<Object> locals = new ArrayList<>();
    if ((method.access & Opcodes.ACC_STATIC) == 0) {
      locals.add(method.name.equals("<init>") ? Opcodes.UNINITIALIZED_THIS : owner);
    }
    for (Type argument : Type.getArgumentTypes(method.desc)) {
      locals.add(
          switch (argument.getSort()) {
            case Type.OBJECT, Type.ARRAY -> argument.getInternalName();
            case Type.DOUBLE -> Opcodes.DOUBLE;
            case Type.FLOAT -> Opcodes.FLOAT;
            case Type.LONG -> Opcodes.LONG;
            default -> Opcodes.INTEGER;
          });
    }
    return locals;
  }
}
