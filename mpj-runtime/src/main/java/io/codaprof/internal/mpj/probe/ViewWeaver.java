package io.codaprof.internal.mpj.probe;

import java.util.Arrays;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes one of MPJ's classes implement its part of {@link Views}. */
final class ViewWeaver {
  private static final String STATE = "codaState";
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final int ADDED = Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC;

  private final ClassVisitor target;
  private final String owner;

  private ViewWeaver(ClassVisitor target, String owner) {
    this.target = target;
    this.owner = owner;
  }

  /** The interfaces of a class, with its view if it has one, whose members are then added. */
  static String[] weave(ClassVisitor target, String owner, String[] interfaces) {
    ViewWeaver weaver = new ViewWeaver(target, owner);
    Class<?> view;
    switch (owner) {
      case "mpi/Comm" -> {
        view = Views.Comm.class;
        weaver.addState();
        weaver.addDelegate("codaRank", "Rank", "()I");
        weaver.addDelegate("codaSize", "Size", "()I");
      }
      case "mpi/Request" -> {
        view = Views.Carrier.class;
        weaver.addState();
      }
      case "mpi/Datatype" -> {
        view = Views.Datatype.class;
        weaver.addGetter("codaBaseType", "baseType", "I");
        weaver.addDelegate("codaElements", "Size", "()I");
      }
      case "mpi/Status" -> {
        view = Views.Status.class;
        weaver.addGetter("codaSource", "source", "I");
        weaver.addGetter("codaTag", "tag", "I");
        weaver.addGetter("codaElements", "numEls", "I");
      }
      case "mpjbuf/Buffer" -> {
        view = Views.Buffer.class;
        weaver.addState();
        weaver.addGetter("codaSize", "size", "I");
        weaver.addGetter("codaSerialized", "dynamicBuffer", "[B");
      }
      default -> {
        return interfaces;
      }
    }
    String[] all = Arrays.copyOf(interfaces, interfaces.length + 1);
    all[interfaces.length] = Type.getInternalName(view);
    return all;
  }

  private void addState() {
    int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC;
    target.visitField(access, STATE, OBJECT, null, null).visitEnd();
    addGetter(STATE, STATE, OBJECT);
    MethodVisitor setter = begin(STATE, "(" + OBJECT + ")V");
    setter.visitVarInsn(Opcodes.ALOAD, 1);
    setter.visitFieldInsn(Opcodes.PUTFIELD, owner, STATE, OBJECT);
    end(setter, Type.VOID_TYPE);
  }

  private void addGetter(String name, String field, String type) {
    MethodVisitor getter = begin(name, "()" + type);
    getter.visitFieldInsn(Opcodes.GETFIELD, owner, field, type);
    end(getter, Type.getType(type));
  }

  private void addDelegate(String name, String method, String descriptor) {
    MethodVisitor delegate = begin(name, descriptor);
    delegate.visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, method, descriptor, false);
    end(delegate, Type.getReturnType(descriptor));
  }

  private MethodVisitor begin(String name, String descriptor) {
    MethodVisitor method = target.visitMethod(ADDED, name, descriptor, null, null);
    method.visitCode();
    method.visitVarInsn(Opcodes.ALOAD, 0);
    return method;
  }

  private static void end(MethodVisitor method, Type result) {
    method.visitInsn(result.getOpcode(Opcodes.IRETURN));
    method.visitMaxs(2, 2);
    method.visitEnd();
  }
}
