package io.codaprof.internal.mpj;

import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Makes an {@code mpjdev.Status} with room behind it. MPJ's C code stores a pointer in an int, and
 * in common builds its upper half lands on the offset of {@code Status.tag}. Each message then
 * writes its tag up to 16 KiB behind the status, which can crash the JVM.
 */
final class PaddedStatus extends ClassLoader {
  private static final String STATUS = "mpjdev/Status";
  private static final int PADDING_LONGS = 2100;

  private PaddedStatus(ClassLoader mpj) {
    super(mpj);
  }

  static Object create(Class<?> status) throws ReflectiveOperationException {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "mpjdev/PaddedStatus", null, STATUS, null);
    for (int i = 0; i < PADDING_LONGS; i++) {
      writer.visitField(Opcodes.ACC_PRIVATE, Integer.toString(i), "J", null, null).visitEnd();
    }
    MethodVisitor constructor = writer.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitCode();
    constructor.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, STATUS, "<init>", "()V", false);
    constructor.visitInsn(Opcodes.RETURN);
    constructor.visitMaxs(0, 0);
    byte[] bytes = writer.toByteArray();
    return new PaddedStatus(status.getClassLoader())
        .defineClass(null, bytes, 0, bytes.length)
        .getConstructor()
        .newInstance();
  }
}
