import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import mpi.*;

/** On three ranks, does what differs on MPJ's native device. Rank 1 is late for the reductions. */
public class OnNative {
  public static void main(String[] given) throws Exception {
    String[] args = MPI.Init(given);
    Intracomm world = MPI.COMM_WORLD;
    int rank = world.Rank();
    // In these two, whose messages differ only in their context, the ranks run backwards.
    Intracomm backwards = world.Split(0, -rank);
    Intracomm twin = (Intracomm) backwards.clone();
    Object[] text = {"x".repeat(1000)};
    if (rank == 0) {
      System.out.println("arguments " + String.join("|", args));
      System.out.println("flag " + System.getProperty("flag"));
      System.out.println("serialized " + serializedLength(text[0]));
      world.Send(text, 0, 1, MPI.OBJECT, 1, 1);
      world.Isend(text, 0, 1, MPI.OBJECT, 1, 2).Wait();
      backwards.Send(new int[5], 0, 5, MPI.INT, 0, 7);
      twin.Send(new int[6], 0, 6, MPI.INT, 0, 8);
    } else if (rank == 1) {
      world.Recv(text, 0, 1, MPI.OBJECT, 0, 1);
      world.Irecv(text, 0, 1, MPI.OBJECT, 0, 2).Wait();
    } else {
      twin.Irecv(new int[9], 0, 9, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG).Wait();
      backwards.Recv(new int[9], 0, 9, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
    }
    for (int step = 0; step < 10; step++) {
      if (rank == 1) {
        work();
      }
      world.Allreduce(new int[1], 0, new int[1], 0, 1, MPI.INT, MPI.SUM);
    }
    world.Abort(1);
    world.Barrier();
    // It must take none of Coda's messages.
    world.Irecv(new byte[9000], 0, 9000, MPI.BYTE, MPI.ANY_SOURCE, MPI.ANY_TAG);
    MPI.Finalize();
  }

  static void work() {
    long end = System.nanoTime() + 30_000_000;
    while (System.nanoTime() < end) {
      Thread.onSpinWait();
    }
  }

  static int serializedLength(Object value) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.size();
  }
}
