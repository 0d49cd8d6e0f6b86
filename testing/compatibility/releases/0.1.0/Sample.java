import io.codaprof.Coda;
import io.codaprof.Entity;
import io.codaprof.Region;
import io.codaprof.events.Counter;
import io.codaprof.events.Library;
import io.codaprof.model.Capture;
import io.codaprof.model.Def;
import io.codaprof.model.Loop;
import io.codaprof.model.Model;
import java.util.concurrent.locks.LockSupport;
import mpi.MPI;

/** The program whose runs are stored here. Arguments: the steps, and "fail" to leave snapshots. */
@Def("snd(b) = 2e-6 + b / 1e9")
public class Sample {
  static final Region WORK = Coda.region("wörk <&>");
  static final Entity FACE = Coda.entity("face");
  static final Counter CELLS = Library.named("Grid").event("cells").counter();
  static volatile double sink;

  public static void main(String[] all) throws Exception {
    String[] args = MPI.Init(all);
    int rank = MPI.COMM_WORLD.Rank();
    Thread[] workers = new Thread[3];
    for (int i = 0; i < workers.length; i++) {
      int size = (i == 2 ? 6 : 1) + rank;
      workers[i] = new Thread(() -> work(size), "worker-" + i);
      workers[i].start();
    }
    for (Thread worker : workers) {
      worker.join();
    }
    solve(Integer.parseInt(args[0]));
    if (args.length > 1) {
      return;
    }
    MPI.Finalize();
  }

  static void work(int size) {
    try (var face = FACE.with("side", size > 5 ? "north" : "south").with("level", 2).enter();
        var work = WORK.enter()) {
      CELLS.add(size);
      LockSupport.parkNanos(size * 1_000_000L);
    }
  }

  @Loop("${steps}")
  static void solve(@Capture("steps") int steps) {
    for (int i = 0; i < steps; i++) {
      relax();
      exchange(64);
    }
  }

  @Model
  static void relax() {
    for (int i = 0; i < 20_000; i++) {
      sink += Math.sqrt(i);
    }
  }

  @Model(name = "halo", value = "2 * snd(${bytes})")
  static void exchange(@Capture("bytes") int bytes) {
    int rank = MPI.COMM_WORLD.Rank();
    int ranks = MPI.COMM_WORLD.Size();
    MPI.COMM_WORLD.Sendrecv(
        new byte[bytes], 0, bytes, MPI.BYTE, (rank + 1) % ranks, 7,
        new byte[bytes], 0, bytes, MPI.BYTE, (rank + ranks - 1) % ranks, 7);
    MPI.COMM_WORLD.Allreduce(new double[1], 0, new double[1], 0, 1, MPI.DOUBLE, MPI.SUM);
  }
}
