package io.codaprof.internal.mpj.probe;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Chooses the probes for each method of one of MPJ's classes. It loads no class of MPJ. */
final class ClassWeaver extends ClassVisitor {
  static final String DEVICE_COMM = "mpjdev/javampjdev/Comm";
  static final String NATIVE_COMM = "mpjdev/natmpjdev/Comm";

  /** Abstract in 0.44. Before the native device came, it was what DEVICE_COMM is now. */
  static final String BASE_COMM = "mpjdev/Comm";

  static final String BUFFER = "mpjbuf/Buffer";

  private static final Map<String, MpiCall> BY_METHOD = new HashMap<>();

  static {
    for (MpiCall call : MpiCall.values()) {
      BY_METHOD.put(call.method, call);
    }
  }

  private final ClassWriter writer;
  private final String owner;

  private ClassWeaver(ClassWriter writer, String owner) {
    super(Opcodes.ASM9, writer);
    this.writer = writer;
    this.owner = owner;
  }

  static byte[] weave(byte[] original) {
    ClassReader reader = new ClassReader(original);
    // Given the reader, the writer copies untouched methods without parsing them.
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new ClassWeaver(writer, reader.getClassName()), ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      String superName,
      String[] interfaces) {
    // The writer needs its version before any method, and keeps the last header that it is given.
    writer.visit(version, access, name, signature, superName, interfaces);
    writer.visit(
        version, access, name, signature, superName, ViewWeaver.weave(writer, name, interfaces));
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor target = writer.visitMethod(access, name, descriptor, signature, exceptions);
    if (!CallWeaver.canWrap(access)) {
      return target;
    }
    if (owner.equals(BUFFER)) {
      return name.equals("clear") ? hook(target, "clearing", 0) : target;
    }
    if (owner.startsWith("mpjdev/")) {
      return switch (name) {
        case "send", "ssend", "isend", "issend" -> hook(target, "sending", 1);
        case "recv", "irecv" ->
            hook(target, owner.equals(NATIVE_COMM) ? "receivingNatively" : "receiving", 1);
        default -> target;
      };
    }
    MpiCall call = BY_METHOD.get(name);
    // Comm's own clone returns the same object, and every real communicator overrides it.
    if (call == null || (call == MpiCall.COMM_DUP && owner.equals("mpi/Comm"))) {
      return target;
    }
    return CallWeaver.measuring(target, call, access, descriptor);
  }

  /** Starts the method by showing a probe the buffer in this local variable. */
  private static MethodVisitor hook(MethodVisitor target, String probe, int buffer) {
    return new MethodVisitor(Opcodes.ASM9, target) {
      @Override
      public void visitCode() {
        super.visitCode();
        super.visitVarInsn(Opcodes.ALOAD, buffer);
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC, CallWeaver.PROBES, probe, "(Ljava/lang/Object;)V", false);
      }

      @Override
      public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(Math.max(1, maxStack), maxLocals);
      }
    };
  }
}
