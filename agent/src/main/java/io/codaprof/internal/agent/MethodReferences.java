package io.codaprof.internal.agent;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns a reference such as {@code CompletableFuture::join} into a lambda, so that the blocking
 * call has a place in the class where probes can go.
 */
final class MethodReferences {
  static final String PREFIX = "coda$blocking$";

  private static final int IMPLEMENTATION = 1;

  private MethodReferences() {}

  static void expandBlocking(ClassNode type, BlockingCalls calls, Hierarchy hierarchy) {
    List<MethodNode> added = new ArrayList<>();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        // Serializable lambdas use another factory, and check their target when they are read.
        if (instruction instanceof InvokeDynamicInsnNode site
            && site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
            && site.bsm.getName().equals("metafactory")
            && site.bsmArgs[IMPLEMENTATION] instanceof Handle target
            && opcodeOf(target) != Opcodes.NOP
            && calls.regionOf(target.getOwner(), target.getName(), target.getDesc(), hierarchy)
                != null) {
          MethodNode lambda = lambda(PREFIX + added.size(), target, site.desc);
          added.add(lambda);
          boolean inInterface = (type.access & Opcodes.ACC_INTERFACE) != 0;
          site.bsmArgs[IMPLEMENTATION] =
              new Handle(Opcodes.H_INVOKESTATIC, type.name, lambda.name, lambda.desc, inInterface);
        }
      }
    }
    type.methods.addAll(added);
  }

  private static MethodNode lambda(String name, Handle target, String factoryDescriptor) {
    List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    if (target.getTag() != Opcodes.H_INVOKESTATIC) {
      // A captured receiver must have exactly the type under which it was captured.
      Type[] captured = Type.getArgumentTypes(factoryDescriptor);
      parameters.add(0, captured.length > 0 ? captured[0] : Type.getObjectType(target.getOwner()));
    }
    Type result = Type.getReturnType(target.getDesc());
    MethodNode method =
        new MethodNode(
            Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
            name,
            Type.getMethodDescriptor(result, parameters.toArray(new Type[0])),
            null,
            null);
    int slot = 0;
    for (Type parameter : parameters) {
      method.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slot);
      slot += parameter.getSize();
    }
    method.visitMethodInsn(
        opcodeOf(target),
        target.getOwner(),
        target.getName(),
        target.getDesc(),
        target.isInterface());
    method.visitInsn(result.getOpcode(Opcodes.IRETURN));
    method.visitMaxs(Math.max(slot, result.getSize()), slot);
    return method;
  }

  private static int opcodeOf(Handle target) {
    return switch (target.getTag()) {
      case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
      case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
      case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
      default -> Opcodes.NOP;
    };
  }
}
