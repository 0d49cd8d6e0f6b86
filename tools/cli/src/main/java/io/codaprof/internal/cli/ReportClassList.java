package io.codaprof.internal.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * All classes and lambdas that a report or the viewer may use, as lines of the JVM's class list.
 * One report uses only those that its profile and its view call for.
 */
final class ReportClassList {
  private static final Pattern OF_REPORTS =
      Pattern.compile(
          "(io/codaprof/internal/(reader|analysis|output|report|viewer)|com/google/gson)/.*\\.class");
  private static final Map<Integer, String> HANDLE_KINDS =
      Map.of(
          Opcodes.H_INVOKEVIRTUAL, "REF_invokeVirtual",
          Opcodes.H_INVOKESTATIC, "REF_invokeStatic",
          Opcodes.H_INVOKESPECIAL, "REF_invokeSpecial",
          Opcodes.H_NEWINVOKESPECIAL, "REF_newInvokeSpecial",
          Opcodes.H_INVOKEINTERFACE, "REF_invokeInterface");

  private ReportClassList() {}

  static List<String> of(Path jar) throws IOException {
    List<String> lines = new ArrayList<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (OF_REPORTS.matcher(entry.getName()).matches()) {
          try (InputStream in = zip.getInputStream(entry)) {
            add(new ClassReader(in), lines);
          }
        }
      }
    }
    return lines;
  }

  private static void add(ClassReader type, List<String> lines) {
    lines.add(type.getClassName());
    MethodVisitor lambdas =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitInvokeDynamicInsn(
              String name, String descriptor, Handle bootstrap, Object... arguments) {
            if (bootstrap.getName().equals("metafactory") && arguments[1] instanceof Handle body) {
              lines.add(
                  "@lambda-proxy %s %s %s %s %s %s %s %s %s"
                      .formatted(
                          type.getClassName(),
                          name,
                          descriptor,
                          arguments[0],
                          HANDLE_KINDS.get(body.getTag()),
                          body.getOwner(),
                          body.getName(),
                          body.getDesc(),
                          arguments[2]));
            }
          }
        };
    type.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return lambdas;
          }
        },
        ClassReader.SKIP_DEBUG);
  }
}
