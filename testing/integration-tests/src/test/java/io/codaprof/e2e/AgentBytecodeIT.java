package io.codaprof.e2e;

import static io.codaprof.e2e.Sandbox.succeed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ICONST_2;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LCONST_1;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Opcodes.V1_1;
import static org.objectweb.asm.Opcodes.V1_4;
import static org.objectweb.asm.Opcodes.V1_6;
import static org.objectweb.asm.Opcodes.V1_8;

import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jacoco.agent.rt.RT;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Classes that today's javac would not write, other agents, and old JVMs. */
@Tag("every-jdk")
class AgentBytecodeIT extends EndToEnd {
  private static final int LARGEST_METHOD = 65_535;
  private static final int CLASSES = 20_000;

  /** A class of {@code static int name(int)} methods. */
  private static byte[] generate(
      String name, int version, Map<String, Consumer<MethodVisitor>> methods) {
    ClassWriter writer =
        new ClassWriter(version < V1_6 ? ClassWriter.COMPUTE_MAXS : ClassWriter.COMPUTE_FRAMES);
    writer.visit(version, ACC_PUBLIC | ACC_SUPER, name, null, "java/lang/Object", null);
    methods.forEach(
        (method, body) -> {
          MethodVisitor code =
              writer.visitMethod(ACC_PUBLIC | ACC_STATIC, method, "(I)I", null, null);
          body.accept(code);
          code.visitMaxs(0, 0);
        });
    return writer.toByteArray();
  }

  /** Doubles the argument until it reaches 100, in 15 bytes. */
  private static void loop(MethodVisitor code) {
    Label start = new Label();
    code.visitLabel(start);
    code.visitVarInsn(ILOAD, 0);
    code.visitInsn(ICONST_2);
    code.visitInsn(IMUL);
    code.visitVarInsn(ISTORE, 0);
    code.visitVarInsn(ILOAD, 0);
    code.visitIntInsn(SIPUSH, 100);
    code.visitJumpInsn(IF_ICMPLT, start);
    code.visitInsn(NOP);
    code.visitInsn(NOP);
    code.visitVarInsn(ILOAD, 0);
    code.visitInsn(IRETURN);
  }

  private static Consumer<MethodVisitor> loopPaddedTo(int bytes) {
    return code -> {
      for (int i = 15; i < bytes; i++) {
        code.visitInsn(NOP);
      }
      loop(code);
    };
  }

  /** Adds one in a subroutine, as {@code finally} was compiled until Java 1.4, then loops. */
  private static void subroutine(MethodVisitor code) {
    Label subroutine = new Label();
    code.visitJumpInsn(JSR, subroutine);
    loop(code);
    code.visitLabel(subroutine);
    code.visitVarInsn(ASTORE, 1);
    code.visitIincInsn(0, 1);
    code.visitInsn(LCONST_1);
    code.visitMethodInsn(INVOKESTATIC, "java/lang/Thread", "sleep", "(J)V", false);
    code.visitVarInsn(RET, 1);
  }

  private void install(String name, int version, Map<String, Consumer<MethodVisitor>> methods)
      throws IOException {
    Path classes = Files.createDirectories(sandbox.file("classes"));
    Files.write(classes.resolve(name + ".class"), generate(name, version, methods));
  }

  @Test
  void hugeAndAncientMethodsGiveTheSameResults() throws IOException {
    install(
        "Huge",
        V17,
        Map.of(
            "full", loopPaddedTo(LARGEST_METHOD),
            "large", loopPaddedTo(60_000),
            "small", AgentBytecodeIT::loop));
    install("Java4", V1_4, Map.of("run", AgentBytecodeIT::subroutine));
    install("Java1", V1_1, Map.of("run", AgentBytecodeIT::loop));
    install("Java6", V1_6, Map.of("run", AgentBytecodeIT::loop));
    sandbox.withMain(
        """
        MPI.Init(args);
        var results = List.of(Huge.full(1), Huge.large(3), Huge.small(5), Java4.run(6),
            Java1.run(9), Java6.run(11));
        if (MPI.COMM_WORLD.Rank() == 0) System.out.print(results);
        MPI.Finalize();
        """);

    Command.Result result = succeed(sandbox.runWithAgent("multicore", 2, "Main"));

    assertThat(result.out()).isEqualTo("[128, 192, 160, 112, 144, 176]");
    assertThat(result.err().lines())
        .filteredOn(line -> line.contains("warning"))
        .singleElement()
        .asString()
        .contains("Huge.full");
    Profile profile = sandbox.profile();
    for (String method :
        List.of("Huge.large", "Huge.small", "Java4.run", "Java1.run", "Java6.run")) {
      assertThat(profile.visitsByRank("Main.main > " + method))
          .as(method)
          .isEqualTo(Map.of(0, 1L, 1, 1L));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void jacocoWorksAlongside(boolean jacocoFirst) throws IOException, URISyntaxException {
    sandbox.withClass(
        "Main",
        """
        public class Main {
          interface Shape { default int area() { int s = 0; for (int i = 0; i < 4; i++) s += i; return s; } }
          static class Square implements Shape {
            final int side;
            Square(int side) throws Exception { this.side = side; Thread.sleep(1); }
            int side() { return side; }
          }
          public static void main(String[] args) throws Exception {
            Square square = new Square(args.length > 0 ? 1 : 2);
            synchronized (square) { System.out.print(square.area() + square.side()); }
          }
        }
        """);
    Path jar = Path.of(RT.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String jacoco = "-javaagent:" + jar + "=includes=Main*";
    List<String> agents =
        jacocoFirst ? List.of(jacoco, Sandbox.AGENT) : List.of(Sandbox.AGENT, jacoco);

    Command.Result result =
        succeed(sandbox.java(Sandbox.NATIVE_ACCESS, agents, "-cp", "classes", "Main"));

    assertThat(result.out()).isEqualTo("8");
    assertThat(result.err()).doesNotContain("warning", "Exception");
    assertThat(Files.readString(sandbox.file("jacoco.exec"), StandardCharsets.ISO_8859_1))
        .contains("Main$Square");
    Profile profile = sandbox.profile();
    assertThat(profile.visitsBelow("Main.main", "Main\\$"))
        .containsAllEntriesOf(
            Map.of("Shape.area", 1L, "Square.<init> > Thread.sleep", 1L, "synchronized", 1L));
    assertThat(profile.regions()).noneMatch(name -> name.contains("jacoco"));
  }

  @Test
  void theEntryPointLoadsOnJava8AndDeclines() throws IOException {
    try (ZipFile jar = new ZipFile(Sandbox.CODA_JAR.toFile())) {
      ZipEntry premain = jar.getEntry("io/codaprof/internal/premain/Premain.class");
      assertThat(ByteBuffer.wrap(jar.getInputStream(premain).readAllBytes()).getInt(4))
          .isEqualTo(V1_8);
    }
    sandbox.withMain(
        """
        System.setProperty("java.class.version", "55.0");
        io.codaprof.internal.premain.Premain.premain(null, null);
        System.out.print("ran");
        """);

    Command.Result result =
        succeed(sandbox.java("-cp", Sandbox.path("classes", Sandbox.CODA_JAR), "Main"));

    assertThat(result.out()).isEqualTo("ran");
    assertThat(result.err().lines()).singleElement().asString().contains("Java 17");
    assertThat(sandbox.file("out")).doesNotExist();
  }

  @Test
  void twentyThousandClassesAreAllMeasured() throws IOException {
    try (var jar = new ZipOutputStream(Files.newOutputStream(sandbox.file("many.jar")))) {
      for (int i = 0; i < CLASSES; i++) {
        String name = "many/p" + i % 100 + "/C" + i;
        jar.putNextEntry(new ZipEntry(name + ".class"));
        jar.write(generate(name, V17, Map.of("run", AgentBytecodeIT::loop)));
      }
    }
    sandbox.withMain(
        """
        int sum = 0;
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
          Class<?> type = Class.forName("many.p" + i % 100 + ".C" + i);
          sum += (int) type.getMethod("run", int.class).invoke(null, 1);
        }
        System.out.print(sum);
        """);

    Command.Result result =
        succeed(
            sandbox.java(
                Sandbox.NATIVE_ACCESS,
                Sandbox.AGENT,
                "-cp",
                Sandbox.path("classes", "many.jar"),
                "Main",
                CLASSES));

    assertThat(result.out()).isEqualTo(Integer.toString(128 * CLASSES));
    assertThat(result.err()).doesNotContain("warning");
    Map<String, Long> visits = sandbox.profile().visitsBelow("Main.main", "");
    visits.keySet().removeIf(name -> !name.startsWith("many."));
    assertThat(visits.values()).hasSize(CLASSES).containsOnly(1L);
  }
}
