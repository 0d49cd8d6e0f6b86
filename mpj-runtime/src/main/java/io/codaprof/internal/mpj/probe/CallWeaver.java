package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.agent.bytecode.Bytecode;
import java.util.List;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Wraps the body of one MPI call in {@link MpiProbes}, in place, so that stack traces stay as they
 * were. A new local variable holds the token of the visit.
 */
final class CallWeaver extends MethodNode {
  static final String PROBES = "io/codaprof/internal/mpj/probe/MpiProbes";

  private static final String OBJECT = "java/lang/Object";
  private static final String ANY = "Ljava/lang/Object;";
  private static final String MESSAGE = "(" + ANY + "IILmpi/Datatype;II)";
  private static final int PROBE_STACK = 5;

  private final MethodVisitor target;
  private final MpiCall call;

  /** Whether the probes see nothing of the call but its beginning and its end. */
  private final boolean timesOnly;

  static CallWeaver measuring(MethodVisitor target, MpiCall call, int access, String descriptor) {
    return new CallWeaver(target, call, access, call.method, descriptor, false);
  }

  static CallWeaver timing(
      MethodVisitor target, MpiCall call, int access, String name, String descriptor) {
    return new CallWeaver(target, call, access, name, descriptor, true);
  }

  /** Whether a method with these flags is public, and has a body of its own. */
  static boolean canWrap(int access) {
    int excluded = Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE;
    return (access & Opcodes.ACC_PUBLIC) != 0 && (access & excluded) == 0;
  }

  private CallWeaver(
      MethodVisitor target,
      MpiCall call,
      int access,
      String name,
      String descriptor,
      boolean timesOnly) {
    super(Opcodes.ASM9, access, name, descriptor, null, null);
    this.timesOnly = timesOnly;
    this.target = target;
    this.call = call;
  }

  @Override
  public void visitEnd() {
    int token = maxLocals++;
    maxStack += PROBE_STACK;
    for (AbstractInsnNode instruction : instructions.toArray()) {
      int opcode = instruction.getOpcode();
      if (instruction instanceof FrameNode frame) {
        frame.local = Bytecode.withLocals(frame.local, token, List.of(OBJECT));
      } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        instructions.insertBefore(instruction, exit(token, opcode));
      }
    }
    LabelNode start = new LabelNode();
    instructions.insert(entry(token, start));
    addHandler(token, start);
    accept(target);
  }

  private InsnList exit(int token, int opcode) {
    InsnList code = new InsnList();
    boolean reports = !timesOnly || call == MpiCall.INIT;
    if (reports) {
      code.add(new InsnNode(opcode == Opcodes.ARETURN ? Opcodes.DUP : Opcodes.ACONST_NULL));
    }
    code.add(new VarInsnNode(Opcodes.ALOAD, token));
    code.add(reports ? probe("returned", ANY + ANY, "V") : probe("leave", ANY, "V"));
    return code;
  }

  private InsnList entry(int token, LabelNode start) {
    InsnList code = new InsnList();
    code.add(new IntInsnNode(Opcodes.SIPUSH, call.index()));
    code.add(new LdcInsnNode(Type.getObjectType("mpi/MPI")));
    if (timesOnly || (access & Opcodes.ACC_STATIC) != 0) {
      code.add(new InsnNode(Opcodes.ACONST_NULL));
    } else {
      // An intercommunicator is made by the ranks of its first argument, not by those of this.
      code.add(new VarInsnNode(Opcodes.ALOAD, call == MpiCall.INTERCOMM_CREATE ? 1 : 0));
    }
    code.add(probe("enter", "ILjava/lang/Class;" + ANY, ANY));
    code.add(new VarInsnNode(Opcodes.ASTORE, token));
    code.add(start);
    if (timesOnly) {
      return code;
    }
    if (call.kind == MpiCall.Kind.COLLECTIVE) {
      code.add(new VarInsnNode(Opcodes.ALOAD, token));
      addArgumentArray(code);
      code.add(probe("collective", ANY + "[" + ANY, "V"));
    } else if (call.kind == MpiCall.Kind.SEND || call.kind == MpiCall.Kind.RECEIVE) {
      if (!desc.startsWith(MESSAGE)) {
        throw new IllegalArgumentException("MPJ Express has no method " + name + desc);
      }
      code.add(new VarInsnNode(Opcodes.ALOAD, token));
      code.add(new VarInsnNode(Opcodes.ILOAD, 3));
      code.add(new VarInsnNode(Opcodes.ALOAD, 4));
      code.add(new VarInsnNode(Opcodes.ILOAD, 5));
      code.add(new VarInsnNode(Opcodes.ILOAD, 6));
      code.add(probe("message", ANY + "I" + ANY + "II", "V"));
    } else if (call == MpiCall.PROBE && desc.startsWith("(II)")) {
      code.add(new VarInsnNode(Opcodes.ALOAD, token));
      code.add(new VarInsnNode(Opcodes.ILOAD, 1));
      code.add(new VarInsnNode(Opcodes.ILOAD, 2));
      code.add(probe("probing", ANY + "II", "V"));
    } else if (call.awaitsAny() && (access & Opcodes.ACC_STATIC) != 0 && desc.startsWith("([L")) {
      code.add(new VarInsnNode(Opcodes.ALOAD, token));
      code.add(new VarInsnNode(Opcodes.ALOAD, 0));
      code.add(probe("awaitingAny", ANY + "[" + ANY, "V"));
    }
    return code;
  }

  private void addArgumentArray(InsnList code) {
    Type[] types = Type.getArgumentTypes(desc);
    code.add(new IntInsnNode(Opcodes.BIPUSH, types.length));
    code.add(new TypeInsnNode(Opcodes.ANEWARRAY, OBJECT));
    for (int i = 0; i < types.length; i++) {
      code.add(new InsnNode(Opcodes.DUP));
      code.add(new IntInsnNode(Opcodes.BIPUSH, i));
      code.add(new VarInsnNode(types[i].getOpcode(Opcodes.ILOAD), i + 1));
      if (types[i].getSort() == Type.INT) {
        code.add(
            new MethodInsnNode(
                Opcodes.INVOKESTATIC, "java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;"));
      } else if (types[i].getSort() < Type.ARRAY) {
        throw new IllegalArgumentException("MPJ Express has no method " + name + desc);
      }
      code.add(new InsnNode(Opcodes.AASTORE));
    }
  }

  /** Comes last, so that the method's own handlers keep their precedence. */
  private void addHandler(int token, LabelNode start) {
    LabelNode handler = new LabelNode();
    Object[] locals = Bytecode.withLocals(List.of(), token, List.of(OBJECT)).toArray();
    instructions.add(handler);
    instructions.add(
        new FrameNode(
            Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"}));
    instructions.add(new VarInsnNode(Opcodes.ALOAD, token));
    instructions.add(probe("leave", ANY, "V"));
    instructions.add(new InsnNode(Opcodes.ATHROW));
    tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
  }

  private static MethodInsnNode probe(String name, String parameters, String result) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, PROBES, name, "(" + parameters + ")" + result);
  }
}
