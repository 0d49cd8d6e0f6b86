package io.codaprof.internal.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;

/** The independent judge of CUBE files. It runs {@code cubecheck.py}, and so needs Python. */
public final class CubeCheck {
  private static final Path SCRIPT =
      Prerequisites.checkout().resolve("testing/test-support/src/main/python/cubecheck.py");

  /**
   * One stored value.
   *
   * @param path region names from the root down, joined by {@code " > "}
   */
  public record Cell(String metric, String path, int rank, String location, String text) {
    public double value() {
      return Double.parseDouble(text);
    }

    /** The path without the root's name; empty for the root. */
    public String belowRoot() {
      int cut = path.indexOf(" > ");
      return cut < 0 ? "" : path.substring(cut + 3);
    }
  }

  private CubeCheck() {}

  /** Fails unless CubeLib, pyCubexR and the Java reader would all read the file right. */
  public static void assertValid(Path file) {
    run(file);
  }

  /** The stored cells of these metrics, or of all; {@code time} is stored inclusive. */
  public static List<Cell> dump(Path file, String... metrics) {
    return run("--dump", file, List.of(metrics))
        .lines()
        .map(line -> line.split("\t", -1))
        .map(f -> new Cell(f[0], f[1], Integer.parseInt(f[2]), f[3], f[4]))
        .toList();
  }

  private static String run(Object... arguments) {
    Object[] words = new Object[arguments.length + 2];
    words[0] = "python3";
    words[1] = SCRIPT;
    System.arraycopy(arguments, 0, words, 2, arguments.length);
    Command.Result result = Command.of(words).env("PYTHONUTF8", "1").run();
    assertEquals(0, result.status(), result::all);
    return result.out();
  }
}
