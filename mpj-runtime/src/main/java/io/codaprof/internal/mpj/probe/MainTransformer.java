package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.MainFailures;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Lets Coda see the exception that leaves {@code main}. MPJ's starters catch it, and keep no trace.
 */
public final class MainTransformer implements ClassFileTransformer {
  private static final String FAILURES = "io/codaprof/internal/MainFailures";

  private final String mainClass;

  public MainTransformer(String program) {
    mainClass = program.replace('.', '/');
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (!mainClass.equals(name)) {
      return null;
    }
    try {
      // A loader that hides Coda would make main fail.
      if (Class.forName(MainFailures.class.getName(), false, loader) != MainFailures.class) {
        return null;
      }
      ClassReader reader = new ClassReader(original);
      ClassWriter writer = new ClassWriter(reader, 0);
      boolean framed = reader.readUnsignedShort(6) >= Opcodes.V1_6;
      reader.accept(
          new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                int access,
                String method,
                String descriptor,
                @Nullable String signature,
                String @Nullable [] exceptions) {
              MethodVisitor target =
                  super.visitMethod(access, method, descriptor, signature, exceptions);
              return method.equals("main") && descriptor.equals("([Ljava/lang/String;)V")
                  ? new Handler(target, framed)
                  : target;
            }
          },
          0);
      return writer.toByteArray();
    } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
      // Only the name of an exception is lost.
      return null;
    }
  }

  private static final class Handler extends MethodVisitor {
    private final Label start = new Label();
    private final boolean framed;

    Handler(MethodVisitor target, boolean framed) {
      super(Opcodes.ASM9, target);
      this.framed = framed;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      super.visitMethodInsn(Opcodes.INVOKESTATIC, FAILURES, "prepare", "()V", false);
      super.visitLabel(start);
    }

    /** The handler comes last, so that the method's own keep their precedence. */
    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      Label handler = new Label();
      super.visitTryCatchBlock(start, handler, handler, null);
      super.visitLabel(handler);
      if (framed) {
        super.visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
      }
      super.visitInsn(Opcodes.DUP);
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, FAILURES, "note", "(Ljava/lang/Throwable;)V", false);
      super.visitInsn(Opcodes.ATHROW);
      super.visitMaxs(Math.max(2, maxStack), maxLocals);
    }
  }
}
