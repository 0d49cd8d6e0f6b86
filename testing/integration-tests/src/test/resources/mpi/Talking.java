import io.codaprof.Coda;
import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import mpi.*;

/** Four ranks send in many ways. Each receiver writes down the world ranks and the bytes. */
public class Talking {
  static final List<String> GOT = new CopyOnWriteArrayList<>();
  static int rank;

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    rank = world.Rank();
    Intracomm reversed = world.Split(0, -rank);
    for (int ints : new int[] {1, 2, 3, 300}) {
      exchange(reversed, (reversed.Rank() + 1) % 4, ints, 0);
    }

    Intracomm half = world.Split(rank / 2, rank);
    Intercomm across = world.Create_intercomm(half, 0, rank < 2 ? 2 : 0, 5);
    Request sending = across.Isend(new int[] {rank}, 0, 1, MPI.INT, rank % 2, 0);
    receive(across, rank % 2, 1, 0);
    sending.Wait();

    Prequest again = world.Send_init(new int[] {rank, 0}, 0, 2, MPI.INT, rank ^ 1, 1);
    for (int i = 0; i < 3; i++) {
      again.Start();
      receive(world, rank ^ 1, 2, 1);
      again.Wait();
    }

    Object[] text = {"text"};
    world.Sendrecv(text, 0, 1, MPI.OBJECT, 3 - rank, 2, new Object[1], 0, 1, MPI.OBJECT, 3 - rank, 2);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(text[0]);
    }
    GOT.add((3 - rank) + "," + rank + "," + bytes.size());

    Thread worker = new Thread(() -> exchange(world, (rank + 1) % 4, 5, 3));
    worker.start();
    try (var scope = Coda.entity("odd <\t> name").with("level", 2).with("side", "l\u00e9ft").enter()) {
      exchange(world, (rank + 1) % 4, 7, 4);
    }
    worker.join();
    world.Bcast(new double[100], 0, 100, MPI.DOUBLE, 1);
    Files.write(Path.of("got-" + rank), GOT);
    MPI.Finalize();
  }

  static void exchange(Comm comm, int to, int ints, int tag) {
    int[] data = new int[ints];
    data[0] = rank;
    Request sending = comm.Isend(data, 0, ints, MPI.INT, to, tag);
    receive(comm, MPI.ANY_SOURCE, ints, tag);
    sending.Wait();
  }

  static void receive(Comm comm, int from, int ints, int tag) {
    int[] data = new int[ints + 9];
    comm.Recv(data, 0, data.length, MPI.INT, from, tag);
    GOT.add(data[0] + "," + rank + "," + 4 * ints);
  }
}
