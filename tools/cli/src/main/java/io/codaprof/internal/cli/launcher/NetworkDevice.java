package io.codaprof.internal.cli.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A job's own copy of MPJ's network device. It greets the {@link Rendezvous} with the job's secret,
 * and in a job on one machine it listens on loopback instead of all interfaces. It needs no agent,
 * as it comes first on the class path.
 */
final class NetworkDevice extends ClassVisitor {
  private static final String FILE = "xdev/niodev/NIODevice.class";

  private final String secret;
  private final boolean onNetwork;
  private boolean greets;

  private NetworkDevice(ClassVisitor next, String secret, boolean onNetwork) {
    super(Opcodes.ASM9, next);
    this.secret = secret;
    this.onNetwork = onNetwork;
  }

  /** The class file, made from the device of this class path. */
  static byte[] of(List<Path> classPath, String secret, boolean onNetwork) throws IOException {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    NetworkDevice device = new NetworkDevice(writer, secret, onNetwork);
    new ClassReader(original(classPath)).accept(device, 0);
    if (!device.greets) {
      throw new LaunchException(
          "the class path has a network device that is not that of MPJ Express 0.44. Use that version, or --device multicore.");
    }
    return writer.toByteArray();
  }

  /** Writes the class file once below a private directory, and returns its class path entry. */
  static Path install(byte[] device, Path directory) throws IOException {
    Path entry = directory.resolve("classes");
    Path file = entry.resolve(FILE);
    if (Files.notExists(file)) {
      Files.createDirectories(file.getParent());
      Files.write(file, device);
    }
    return entry;
  }

  /** A program's jar may hold an MPJ of its own, which then wins. */
  private static byte[] original(List<Path> classPath) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), null);
        InputStream in = loader.getResourceAsStream(FILE)) {
      if (in == null) {
        throw new IOException("MPJ's jars have no " + FILE);
      }
      return in.readAllBytes();
    }
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    return new MethodVisitor(
        api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitMethodInsn(
          int opcode, String owner, String method, String type, boolean onInterface) {
        if (!onNetwork
            && owner.equals("java/net/InetSocketAddress")
            && method.equals("<init>")
            && type.equals("(I)V")) {
          super.visitLdcInsn(GuardedPort.LOOPBACK);
          super.visitInsn(Opcodes.SWAP);
          super.visitMethodInsn(opcode, owner, method, "(Ljava/lang/String;I)V", false);
          return;
        }
        if (owner.equals("java/io/DataOutputStream") && method.equals("writeUTF")) {
          super.visitInsn(Opcodes.POP);
          super.visitLdcInsn(secret);
          greets = true;
        }
        super.visitMethodInsn(opcode, owner, method, type, onInterface);
      }
    };
  }
}
