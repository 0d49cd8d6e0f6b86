package io.codaprof.examples.rays;

import java.util.Arrays;
import java.util.Locale;
import mpi.MPI;

/**
 * Renders a picture whose rows are dealt out to the ranks, and checks it. Nearly all of its time
 * goes into tiny methods and virtual calls, which is the hardest case for a profiler. It prints its
 * own time, so runs with and without the agent can be compared.
 */
public final class RayTracer {
  private static final int DEFAULT_SIZE = 2048;
  private static final int LARGEST_SIZE = 8192;
  private static final String USAGE =
      """
      Usage: RayTracer [--size N] [--pictures N]
        --size      pixels along each edge, 1 to %d (%d)
        --pictures  how often to render it, 1 to 9999 (1)\
      """;

  private RayTracer() {}

  public static void main(String[] args) {
    String[] arguments = MPI.Init(args);
    int size = number(arguments, "--size", DEFAULT_SIZE);
    int pictures = number(arguments, "--pictures", 1);
    int rank = MPI.COMM_WORLD.Rank();
    int ranks = MPI.COMM_WORLD.Size();
    if (size == 0 || size > LARGEST_SIZE || pictures == 0) {
      if (rank == 0) {
        System.err.println(USAGE.formatted(LARGEST_SIZE, DEFAULT_SIZE));
      }
      MPI.Finalize();
      System.exit(2);
    }

    MPI.COMM_WORLD.Barrier();
    long start = System.nanoTime();
    Scene scene = new Scene();
    int[] own = render(scene, size, rank, ranks);
    for (int i = 1; i < pictures; i++) {
      own = render(scene, size, rank, ranks);
    }
    // MPJ gathers small messages along a tree, through the receive buffer of every rank.
    int[] all = new int[own.length * ranks];
    MPI.COMM_WORLD.Gather(own, 0, own.length, MPI.INT, all, 0, own.length, MPI.INT, 0);
    double seconds = (System.nanoTime() - start) / 1e9;

    boolean verified = true;
    if (rank == 0) {
      int[][] picture = assemble(all, size, ranks);
      verified = verify(scene, picture);
      System.out.printf(
          Locale.ROOT,
          "%d x %1$d pixels, %d ranks: checksum %08x, compute time %.3f s, %s%n",
          size,
          ranks,
          Arrays.deepHashCode(picture),
          seconds,
          verified ? "verified" : "WRONG");
    }
    MPI.Finalize();
    if (!verified) {
      System.exit(1);
    }
  }

  /** The number that the arguments give for an option, or 0 if any of them is wrong. */
  private static int number(String[] arguments, String option, int usual) {
    int number = usual;
    for (int i = 0; i < arguments.length; i += 2) {
      if (i + 1 == arguments.length
          || !arguments[i].matches("--size|--pictures")
          || !arguments[i + 1].matches("[0-9]{1,4}")) {
        return 0;
      }
      number = arguments[i].equals(option) ? Integer.parseInt(arguments[i + 1]) : number;
    }
    return number;
  }

  /** This rank's rows, padded to the same number on every rank. */
  private static int[] render(Scene scene, int size, int rank, int ranks) {
    int[] pixels = new int[(size + ranks - 1) / ranks * size];
    for (int row = rank; row < size; row += ranks) {
      renderRow(scene, row, size, pixels, row / ranks * size);
    }
    return pixels;
  }

  private static void renderRow(Scene scene, int row, int size, int[] pixels, int offset) {
    for (int column = 0; column < size; column++) {
      pixels[offset + column] = scene.pixel(column, row, size);
    }
  }

  private static int[][] assemble(int[] all, int size, int ranks) {
    int[][] picture = new int[size][];
    for (int row = 0; row < size; row++) {
      int from = row % ranks * (all.length / ranks) + row / ranks * size;
      picture[row] = Arrays.copyOfRange(all, from, from + size);
    }
    return picture;
  }

  /** Every row is symmetric and in its place, and one ray has the colour that geometry says. */
  private static boolean verify(Scene scene, int[][] picture) {
    int size = picture.length;
    for (int row = 0; row < size; row++) {
      if (picture[row][row] != scene.pixel(row, row, size)) {
        return false;
      }
      for (int column = 0; column < size / 2; column++) {
        if (picture[row][column] != picture[row][size - 1 - column]) {
          return false;
        }
      }
    }
    return scene.errorAhead() < 1e-12;
  }
}
