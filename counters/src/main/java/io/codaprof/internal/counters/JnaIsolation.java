package io.codaprof.internal.counters;

import java.util.Set;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Takes out of JNA's classes what the program would notice. JNA sets and obeys system properties
 * that the program's own copy uses too, and starts {@code java.util.logging} before the program can
 * configure it.
 */
final class JnaIsolation implements UnaryOperator<byte[]> {
  /** Coda loads the native code itself, and leaves the JVM's signal handlers alone. */
  private static final Set<String> LEFT_OUT = Set.of("loadNativeDispatchLibrary", "setProtected");

  @Override
  public byte[] apply(byte[] code) {
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(code)
        .accept(
            new ClassVisitor(Opcodes.ASM9, writer) {
              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String type, String signature, String[] thrown) {
                return new Calls(super.visitMethod(access, name, type, signature, thrown));
              }
            },
            0);
    return writer.toByteArray();
  }

  private static final class Calls extends MethodVisitor {
    Calls(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String type, boolean ofInterface) {
      if (owner.equals("com/sun/jna/Native") && LEFT_OUT.contains(name)) {
        super.visitInsn(type.equals("()V") ? Opcodes.NOP : Opcodes.POP);
      } else if (owner.equals("java/lang/System") && name.equals("setProperty")) {
        super.visitInsn(Opcodes.POP); // The key stays, as the result.
      } else if (owner.equals("java/util/logging/Logger") && name.equals("getLogger")) {
        super.visitInsn(Opcodes.POP);
        super.visitInsn(Opcodes.ACONST_NULL);
      } else {
        super.visitMethodInsn(opcode, owner, name, type, ofInterface);
      }
    }
  }
}
