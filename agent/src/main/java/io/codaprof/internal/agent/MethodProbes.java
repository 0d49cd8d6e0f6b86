package io.codaprof.internal.agent;

import static io.codaprof.internal.agent.bytecode.Bytecode.code;

import io.codaprof.internal.agent.bytecode.Bytecode;
import io.codaprof.internal.agent.probe.Links;
import io.codaprof.internal.agent.probe.Methods;
import io.codaprof.internal.agent.probe.SiteText;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.record.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Wraps the body of a method in its probes, so that every way out ends what was begun. It extends
 * the stack-map frames that are there, since computing new ones would load classes.
 *
 * <p>All linking comes first, where the frame is known and the stack empty, so that a handler can
 * keep its errors from the program.
 */
final class MethodProbes {
  private static final String METHODS = Type.getInternalName(Methods.class);
  private static final String LINKS = Type.getInternalName(Links.class);
  private static final Type NODE = Type.getType(Node.class);
  private static final Type TARGET = Type.getType(Methods.Target.class);
  private static final Handle BOOTSTRAP =
      new Handle(
          Opcodes.H_INVOKESTATIC,
          LINKS,
          "bootstrap",
          "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;"
              + "Ljava/lang/invoke/MethodType;Ljava/lang/String;)Ljava/lang/invoke/CallSite;",
          false);

  private final MethodNode method;
  private final ClassLoader loader;
  private final int classVersion;
  private final int firstSlot;
  private final List<Object> arguments;

  /** The types of the added locals. */
  private final List<Object> locals = new ArrayList<>();

  private final InsnList linking = new InsnList();
  private final InsnList prologue = new InsnList();
  private final InsnList onException = new InsnList();

  MethodProbes(ClassNode type, MethodNode method, ClassLoader loader) {
    this.method = method;
    this.loader = loader;
    this.classVersion = type.version & 0xFFFF;
    this.firstSlot = method.maxLocals;
    this.arguments = Bytecode.firstLocals(type.name, method);
  }

  /**
   * Changes the method.
   *
   * @param body the label before the first instruction that is to be covered
   * @param region that of the method, if it is timed itself
   */
  void insert(
      LabelNode body,
      @Nullable RegionDef region,
      List<ModelAnnotations.Captured> captures,
      WaitProbes waits) {
    if (!waits.isEmpty()) {
      int sites = link(Links.WAITS, Type.getType(WaitProbes.SITES), waits.regions());
      int token = addLocal("java/lang/Object");
      linking.add(WaitProbes.clear(token));
      waits.insert(token, sites, body);
      onException.add(WaitProbes.abandon(token));
    }
    for (ModelAnnotations.Captured each : captures) {
      capture(body, each);
    }
    int node = region == null ? -1 : link(Links.TARGET, TARGET, List.of(region));
    extendFrames(method.instructions.getFirst(), body);
    if (region != null) {
      time(body, node);
    }
    extendFrames(body, null);
    method.instructions.insertBefore(body, prologue);
    method.instructions.insert(linking);
    catchAll(body);
    method.maxLocals += locals.size();
    method.maxStack = Math.max(method.maxStack, 1) + 3;
  }

  /** Returns the new local that holds the link, or null. */
  private int link(String name, Type type, Collection<RegionDef> regions) {
    String text = SiteText.of(regions);
    TryCatchBlockNode guard =
        new TryCatchBlockNode(new LabelNode(), new LabelNode(), new LabelNode(), null);
    LabelNode linked = new LabelNode();
    linking.add(guard.start);
    if (classVersion >= Opcodes.V1_7) {
      linking.add(new InvokeDynamicInsnNode(name, Type.getMethodDescriptor(type), BOOTSTRAP, text));
    } else {
      linking.add(new LdcInsnNode(Links.register(loader, name, text)));
      linking.add(
          new MethodInsnNode(
              Opcodes.INVOKESTATIC, LINKS, "byNumber", "(I)Ljava/lang/Object;", false));
      linking.add(new TypeInsnNode(Opcodes.CHECKCAST, type.getInternalName()));
    }
    linking.add(code(guard.end, new JumpInsnNode(Opcodes.GOTO, linked), guard.handler));
    linking.add(frame(arguments, "java/lang/Throwable"));
    linking.add(code(new InsnNode(Opcodes.POP), new InsnNode(Opcodes.ACONST_NULL), linked));
    linking.add(frame(arguments, type.getInternalName()));
    method.tryCatchBlocks.add(guard);
    int slot = addLocal(type.getInternalName());
    linking.add(new VarInsnNode(Opcodes.ASTORE, slot));
    return slot;
  }

  /** Captures the parameter as the body begins, and so inside the method's own region. */
  private void capture(LabelNode body, ModelAnnotations.Captured parameter) {
    int target = link(Links.TARGET, TARGET, List.of(ModelMarks.valueRegion(parameter.name())));
    int widen =
        switch (parameter.type().getSort()) {
          case Type.DOUBLE -> Opcodes.NOP;
          case Type.FLOAT -> Opcodes.F2D;
          case Type.LONG -> Opcodes.L2D;
          default -> Opcodes.I2D;
        };
    method.instructions.insert(
        body,
        code(
            new VarInsnNode(Opcodes.ALOAD, target),
            new VarInsnNode(parameter.type().getOpcode(Opcodes.ILOAD), parameter.slot()),
            new InsnNode(widen),
            probe("capture", Type.VOID_TYPE, TARGET, Type.DOUBLE_TYPE)));
  }

  private int addLocal(String type) {
    locals.add(type);
    return firstSlot + locals.size() - 1;
  }

  /** The node takes the local of the target, so that frames grow by one word only. */
  private void time(LabelNode body, int node) {
    locals.set(node - firstSlot, NODE.getInternalName());
    prologue.add(
        code(
            new VarInsnNode(Opcodes.ALOAD, node),
            probe("enter", NODE, TARGET),
            new VarInsnNode(Opcodes.ASTORE, node)));
    for (AbstractInsnNode each = body; each != null; each = each.getNext()) {
      if (each.getOpcode() >= Opcodes.IRETURN && each.getOpcode() <= Opcodes.RETURN) {
        method.instructions.insertBefore(each, exit(node));
      }
    }
    onException.add(exit(node));
  }

  private void extendFrames(AbstractInsnNode from, @Nullable AbstractInsnNode to) {
    for (AbstractInsnNode node = from; node != null && node != to; node = node.getNext()) {
      if (node instanceof FrameNode frame) {
        frame.local = Bytecode.withLocals(frame.local, firstSlot, locals);
      }
    }
  }

  /** It comes last in the table, so the method's own handlers keep their turn. */
  private void catchAll(LabelNode body) {
    LabelNode handler = new LabelNode();
    method.instructions.add(handler);
    method.instructions.add(frame(List.of(), "java/lang/Throwable"));
    method.instructions.add(onException);
    method.instructions.add(new InsnNode(Opcodes.ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(body, handler, handler, null));
  }

  private InsnList frame(List<Object> own, String onStack) {
    Object[] all = Bytecode.withLocals(own, firstSlot, locals).toArray();
    return classVersion < Opcodes.V1_6
        ? code()
        : code(new FrameNode(Opcodes.F_NEW, all.length, all, 1, new Object[] {onStack}));
  }

  private static InsnList exit(int node) {
    return code(new VarInsnNode(Opcodes.ALOAD, node), probe("exit", Type.VOID_TYPE, NODE));
  }

  private static MethodInsnNode probe(String name, Type result, Type... parameters) {
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC, METHODS, name, Type.getMethodDescriptor(result, parameters), false);
  }
}
