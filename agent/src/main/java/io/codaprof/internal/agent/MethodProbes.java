package io.codaprof.internal.agent;

import static io.codaprof.internal.agent.bytecode.Bytecode.code;

import io.codaprof.internal.agent.bytecode.Bytecode;
import io.codaprof.internal.agent.probe.Methods;
import io.codaprof.internal.record.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Wraps the body of a method in its probes, so that every way out ends what was begun. It extends
 * the stack-map frames that are there, since computing new ones would load classes.
 */
final class MethodProbes {
  private static final String METHODS = Type.getInternalName(Methods.class);
  private static final String NODE = Type.getDescriptor(Node.class);
  private static final String TARGET = Type.getDescriptor(Methods.Target.class);
  private static final Handle BOOTSTRAP =
      new Handle(
          Opcodes.H_INVOKESTATIC,
          METHODS,
          "bootstrap",
          "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;"
              + "Ljava/lang/invoke/MethodType;I)Ljava/lang/invoke/CallSite;",
          false);

  private final MethodNode method;
  private final int classVersion;
  private final int firstSlot;
  private final List<Object> locals = new ArrayList<>();
  private final InsnList prologue = new InsnList();
  private final InsnList onException = new InsnList();

  MethodProbes(MethodNode method, int classVersion) {
    this.method = method;
    this.classVersion = classVersion & 0xFFFF;
    this.firstSlot = method.maxLocals;
  }

  /**
   * Returns a label at the end of the code.
   *
   * @param body the label before the first instruction that is to be covered
   * @param site the method's number, if it is timed itself
   */
  LabelNode insert(LabelNode body, OptionalInt site, WaitProbes waits) {
    if (!waits.isEmpty()) {
      int token = addLocal("java/lang/Object");
      waits.insert(token, body);
      prologue.add(WaitProbes.clear(token));
      onException.add(WaitProbes.abandon(token));
    }
    if (site.isPresent()) {
      time(body, site.getAsInt());
    }
    for (AbstractInsnNode node = body; node != null; node = node.getNext()) {
      if (node instanceof FrameNode frame) {
        frame.local = Bytecode.withLocals(frame.local, firstSlot, locals);
      }
    }
    method.instructions.insertBefore(body, prologue);
    catchAll(body);
    method.maxLocals += locals.size();
    method.maxStack = Math.max(method.maxStack, 1) + 2;
    LabelNode end = new LabelNode();
    method.instructions.add(end);
    return end;
  }

  /** Captures the parameter as the body begins, and so inside the method's own region. */
  void capture(LabelNode body, ModelAnnotations.Captured parameter, int site) {
    InsnList code = target(site);
    code.add(new VarInsnNode(parameter.type().getOpcode(Opcodes.ILOAD), parameter.slot()));
    code.add(
        new InsnNode(
            switch (parameter.type().getSort()) {
              case Type.DOUBLE -> Opcodes.NOP;
              case Type.FLOAT -> Opcodes.F2D;
              case Type.LONG -> Opcodes.L2D;
              default -> Opcodes.I2D;
            }));
    code.add(probe("capture", "(" + TARGET + "D)V"));
    method.instructions.insert(body, code);
  }

  private InsnList target(int site) {
    return classVersion >= Opcodes.V1_7
        ? code(new InvokeDynamicInsnNode("target", "()" + TARGET, BOOTSTRAP, site))
        : code(new LdcInsnNode(site), probe("target", "(I)" + TARGET));
  }

  private int addLocal(String type) {
    locals.add(type);
    return firstSlot + locals.size() - 1;
  }

  private void time(LabelNode body, int site) {
    int node = addLocal(Type.getInternalName(Node.class));
    prologue.add(target(site));
    prologue.add(
        code(probe("enter", "(" + TARGET + ")" + NODE), new VarInsnNode(Opcodes.ASTORE, node)));
    for (AbstractInsnNode each = body; each != null; each = each.getNext()) {
      if (each.getOpcode() >= Opcodes.IRETURN && each.getOpcode() <= Opcodes.RETURN) {
        method.instructions.insertBefore(each, exit(node));
      }
    }
    onException.add(exit(node));
  }

  /** It comes last in the table, so the method's own handlers keep their turn. */
  private void catchAll(LabelNode body) {
    LabelNode handler = new LabelNode();
    method.instructions.add(handler);
    if (classVersion >= Opcodes.V1_6) {
      Object[] known = Bytecode.withLocals(List.of(), firstSlot, locals).toArray();
      Object[] stack = {"java/lang/Throwable"};
      method.instructions.add(new FrameNode(Opcodes.F_NEW, known.length, known, 1, stack));
    }
    method.instructions.add(onException);
    method.instructions.add(new InsnNode(Opcodes.ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(body, handler, handler, null));
  }

  private static InsnList exit(int node) {
    return code(new VarInsnNode(Opcodes.ALOAD, node), probe("exit", "(" + NODE + ")V"));
  }

  private static MethodInsnNode probe(String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, METHODS, name, descriptor, false);
  }
}
