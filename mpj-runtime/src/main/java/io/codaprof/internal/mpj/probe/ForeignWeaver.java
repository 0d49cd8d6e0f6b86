package io.codaprof.internal.mpj.probe;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Times the calls of a library other than MPJ Express. It assumes nothing but their names. */
final class ForeignWeaver extends ClassVisitor {
  static final Set<String> CLASSES =
      Set.of(
          "mpi/MPI",
          "mpi/Comm",
          "mpi/Intracomm",
          "mpi/Intercomm",
          "mpi/Cartcomm",
          "mpi/CartComm",
          "mpi/Graphcomm",
          "mpi/GraphComm",
          "mpi/Request",
          "mpi/Prequest");

  private static final Map<String, MpiCall> BY_SPELLING = new HashMap<>();

  static {
    for (MpiCall call : MpiCall.values()) {
      BY_SPELLING.put(spelling(call.method), call);
    }
    // Open MPI's own words.
    BY_SPELLING.put("initthread", MpiCall.INIT);
    BY_SPELLING.put("waitfor", MpiCall.WAIT);
    BY_SPELLING.put("dup", MpiCall.COMM_DUP);
    BY_SPELLING.put("attachbuffer", MpiCall.BUFFER_ATTACH);
    BY_SPELLING.put("detachbuffer", MpiCall.BUFFER_DETACH);
  }

  private final String owner;

  private ForeignWeaver(ClassWriter writer, String owner) {
    super(Opcodes.ASM9, writer);
    this.owner = owner;
  }

  static byte[] weave(byte[] original) {
    ClassReader reader = new ClassReader(original);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new ForeignWeaver(writer, reader.getClassName()), ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  /** Makes {@code sendRecvReplace} and {@code Sendrecv_replace} one, like waitStatus and Wait. */
  private static String spelling(String method) {
    return method.replace("_", "").replace("Status", "").toLowerCase(Locale.ROOT);
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      String superName,
      String[] interfaces) {
    // The probes name mpi.MPI by a class constant, which came with Java 5.
    int allowed = (version & 0xFFFF) < Opcodes.V1_5 ? Opcodes.V1_5 : version;
    super.visit(allowed, access, name, signature, superName, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor target = super.visitMethod(access, name, descriptor, signature, exceptions);
    MpiCall call = BY_SPELLING.get(spelling(name));
    if (call == null
        || !CallWeaver.canWrap(access)
        || name.equals("finalize")
        || (call == MpiCall.COMM_FREE && owner.endsWith("equest"))) {
      return target;
    }
    return CallWeaver.timing(target, call, access, name, descriptor);
  }
}
