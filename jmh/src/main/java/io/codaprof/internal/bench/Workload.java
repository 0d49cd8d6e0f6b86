package io.codaprof.internal.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;

/**
 * A generated class that makes a fixed number of calls to empty methods. Every way to measure them
 * gets the same code, and 100 siblings need 100 methods.
 */
record Workload(Probe probe, int siblings, int depth) {
  static final String CLASS = "Calls";
  static final int CALLS = 1000;

  /** What each method holds, around its body. */
  enum Probe {
    NONE("BODY"),
    CLOCK("System.nanoTime(); BODY System.nanoTime();"),
    SCOPE("try (var scope = REGION.enter()) { BODY }"),
    ENTITY("try (var scope = REGION.enter()) { BODY }"),
    IDLE_COUNTER("REGION.increment(); BODY"),
    ENTER_EXIT("REGION.enter(); BODY REGION.exit();");

    private final String template;

    Probe(String template) {
      this.template = template;
    }
  }

  /** Returns the directory of the class. */
  Path compile(Path scratch) throws IOException {
    Path directory = Files.createTempDirectory(scratch, "workload");
    Path file = Files.writeString(directory.resolve(CLASS + ".java"), source());
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", file.toString())
        != 0) {
      throw new IOException("cannot compile " + file);
    }
    return directory;
  }

  private String source() {
    int above = depth - 1;
    String leaves =
        IntStream.range(0, siblings).mapToObj(i -> "leaf" + i + "();").collect(joining());
    StringBuilder text = new StringBuilder("public class " + CLASS + " implements Runnable {\n");
    text.append("public void run() { %s }\n".formatted(above > 0 ? "descend(1);" : "loop();"));
    text.append(
        "static void loop() { for (int i = 0; i < %d; i++) { %s } }\n"
            .formatted((CALLS - above) / siblings, leaves));
    text.append(
        method(
            "descend", "int level", "if (level < " + above + ") descend(level + 1); else loop();"));
    IntStream.range(0, siblings).forEach(i -> text.append(method("leaf" + i, "", "")));
    return text.append("}\n").toString();
  }

  private String method(String name, String parameters, String body) {
    String declaration =
        switch (probe) {
          case ENTITY ->
              "static final io.codaprof.Entity %s = io.codaprof.Coda.entity(\"%1$s\").with(\"id\", 1);\n";
          case IDLE_COUNTER ->
              "static final io.codaprof.events.Counter %s = io.codaprof.events.Library.named(\"Bench\").event(\"%1$s\").counter();\n";
          default -> "static final io.codaprof.Region %s = io.codaprof.Coda.region(\"%1$s\");\n";
        };
    String field = probe.template.contains("REGION") ? declaration.formatted(name) : "";
    String code = probe.template.replace("REGION", name).replace("BODY", body);
    return field + "static void %s(%s) { %s }\n".formatted(name, parameters, code);
  }
}
