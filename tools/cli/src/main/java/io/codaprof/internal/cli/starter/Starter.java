package io.codaprof.internal.cli.starter;

import io.codaprof.internal.SnapshotRequests;
import io.codaprof.internal.rank.Ranks;
import io.codaprof.internal.record.Recorders;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Runs the ranks of one JVM as MPJ's own starters do, but ends with a failure status when a rank
 * fails, and does not let the others wait for one that has left.
 *
 * <p>Arguments: the launcher's process id; a file to create at exit if MPI was finalized; the first
 * rank; the number of ranks; the class path of each rank's own loader, or nothing for a single rank
 * on the system class path; the main class; and its arguments but the first, which is the rank's
 * number for MPJ.
 */
public final class Starter {
  /** In the file that this JVM writes as it exits: it has finalized MPI. */
  public static final char FINALIZED = 'F';

  /** In that file: the program has run without the agent, and never called Coda. */
  public static final char UNMEASURED = 'U';

  /** Beside that file: one to which the launcher adds a byte whenever it wants a snapshot. */
  public static final String REQUESTS = "snapshot-requests";

  private static final int POLL_MILLIS = 100;

  /** How many polls in a row must find the others waiting. */
  private static final int POLLS_UNTIL_STUCK = 20;

  private Starter() {}

  public static void main(String[] args) throws Exception {
    // Takes the launcher's system properties out of the program's sight.
    Class.forName("io.codaprof.internal.settings.LauncherProperties");
    SnapshotRequests.listenInSlurmJob();
    Path endMark = Path.of(args[1]);
    LauncherWatch launcher =
        new LauncherWatch(Long.parseLong(args[0]), endMark.resolveSibling(REQUESTS).toFile());
    int firstRank = Integer.parseInt(args[2]);
    int count = Integer.parseInt(args[3]);
    String classPath = args[4];
    String mainClass = args[5];

    List<RankThreads> ranks = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      String[] arguments = Arrays.copyOfRange(args, 5, args.length);
      int number = firstRank + index;
      if (classPath.isEmpty()) {
        arguments[0] = Integer.toString(number);
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        if (seesOpenMpiBinding(loader)) {
          // Its Init takes no arguments off the front.
          arguments = Arrays.copyOfRange(arguments, 1, arguments.length);
        }
        ranks.add(
            new RankThreads(number, new ThreadGroup("rank"), "main", loader, mainClass, arguments));
      } else {
        String name = Integer.toString(index);
        arguments[0] = name;
        ranks.add(
            new RankThreads(
                number, mpjGroup(index), name, loader(classPath), mainClass, arguments));
      }
    }
    // Opened now, since the program may install a security manager.
    OutputStream mark = new FileOutputStream(endMark.toFile());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> reportEnd(ranks, mark)));
    for (RankThreads rank : ranks) {
      rank.start();
    }
    try {
      supervise(ranks, launcher);
    } finally {
      launcher.outlastOtherThreads();
    }
  }

  /** Whether the first package {@code mpi} of this loader has a class that only Open MPI's has. */
  public static boolean seesOpenMpiBinding(ClassLoader loader) {
    URL own = loader.getResource("mpi/DistGraphNeighbors.class");
    return own != null
        && own.toString()
            .replace("mpi/DistGraphNeighbors", "mpi/MPI")
            .equals(String.valueOf(loader.getResource("mpi/MPI.class")));
  }

  /** MPJ tells the ranks of one JVM apart by this kind of thread group. */
  private static ThreadGroup mpjGroup(int index) throws ReflectiveOperationException {
    return Class.forName("xdev.smpdev.SMPDevProcess")
        .asSubclass(ThreadGroup.class)
        .getConstructor(String.class)
        .newInstance("MPI" + index);
  }

  private static ClassLoader loader(String classPath) throws IOException {
    String[] entries = classPath.split(File.pathSeparator, -1);
    URL[] urls = new URL[entries.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = new File(entries[i]).toURI().toURL();
    }
    return new URLClassLoader(urls);
  }

  /** Returns when every rank has ended in good order; ends the JVM when they cannot. */
  private static void supervise(List<RankThreads> ranks, LauncherWatch launcher)
      throws InterruptedException {
    List<RankThreads> running = new ArrayList<>(ranks);
    RankThreads leftEarly = null;
    int stuckPolls = 0;
    while (!running.isEmpty()) {
      running.get(0).await(POLL_MILLIS);
      launcher.look();
      for (RankThreads rank : List.copyOf(running)) {
        if (rank.hasEnded()) {
          running.remove(rank);
          if (leftEarly == null && rank.phase() != RankThreads.Phase.FINALIZED) {
            leftEarly = rank;
          }
        }
      }
      if (leftEarly != null && !running.isEmpty()) {
        // Ranks that still compute may finish: that much works under MPJ's launcher too.
        stuckPolls = running.stream().allMatch(RankThreads::isInsideMpj) ? stuckPolls + 1 : 0;
        if (stuckPolls == POLLS_UNTIL_STUCK) {
          break;
        }
      }
    }
    if (leftEarly != null && leftEarly.phase() == RankThreads.Phase.INITIALIZED) {
      fail(
          leftEarly + " returned from main without calling MPI.Finalize. Every rank must call it.");
    } else if (leftEarly != null && !running.isEmpty()) {
      fail(leftEarly + " returned from main without calling MPI.Init, and the others wait for it.");
    }
  }

  /** One finalized rank is enough: Finalize is a barrier, so no rank waits for this JVM. */
  private static void reportEnd(List<RankThreads> ranks, OutputStream mark) {
    try {
      for (RankThreads rank : ranks) {
        if (rank.phase() == RankThreads.Phase.FINALIZED) {
          mark.write(FINALIZED);
          break;
        }
      }
      if (!Ranks.hasAgent() && Recorders.ofAllRanks().isEmpty()) {
        mark.write(UNMEASURED);
      }
    } catch (IOException e) {
      say("warning: cannot tell the launcher how the ranks have ended: " + e);
    }
  }

  static void say(String text) {
    System.err.print("[coda] " + text + "\n");
  }

  @SuppressWarnings("SystemExitOutsideMain") // This class owns the process.
  static void fail(String reason) {
    try {
      say("error: " + reason);
    } finally {
      System.exit(1);
    }
  }
}
