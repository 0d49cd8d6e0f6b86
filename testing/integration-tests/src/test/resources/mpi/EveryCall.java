import io.codaprof.Coda;
import io.codaprof.Region;
import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpi.*;

/** Makes every recorded call on four ranks, and writes down what the profile must say of each. */
public class EveryCall {
  static final List<String> EXPECTED = new ArrayList<>();
  static final int[] COUNTS = {1, 2, 3, 4};
  static final int[] PLACES = {0, 1, 3, 6};
  static final int[] OUT = new int[100_000];
  static final int[] IN = new int[100_000];
  static Intracomm world;
  static int rank;
  static int peer;
  static boolean sender;
  static String path = "";
  static Region.Scope scope;

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    world = MPI.COMM_WORLD;
    rank = world.Rank();
    expect("Init", 0, 0);
    // On hybdev this is a rank in the other JVM.
    peer = 3 - rank;
    sender = rank % 2 == 0;
    blocking();
    nonBlocking();
    completions();
    persistent();
    datatypes();
    objects();
    packed();
    collectives();
    communicators();
    failures();
    section(null);
    expect("Finalize", 0, 0);
    Files.write(Path.of("expected-" + rank), EXPECTED);
    MPI.Finalize();
  }

  static void section(String name) {
    if (scope != null) {
      scope.close();
    }
    scope = name == null ? null : Coda.region(name).enter();
    path = name == null ? "" : name + " > ";
  }

  static void expect(String call, long sent, long received) {
    expect(call, 1, sent, received);
  }

  static void expect(String call, long visits, long sent, long received) {
    EXPECTED.add(String.join(",", "" + rank, path + "MPI_" + call, "" + visits, "" + sent, "" + received));
  }

  static void attach() {
    MPI.Buffer_attach(ByteBuffer.allocateDirect(4096));
    expect("Buffer_attach", 0, 0);
  }

  static void detach() {
    MPI.Buffer_detach();
    expect("Buffer_detach", 0, 0);
  }

  static void await(Request request, long received) {
    request.Wait();
    expect("Wait", 0, received);
  }

  /** Receives into more room than the message needs. */
  static void receive(int ints) {
    world.Recv(IN, 0, ints + 50, MPI.INT, peer, 1);
    expect("Recv", 0, 4 * ints);
  }

  static Request post() {
    expect("Irecv", 0, 0);
    return world.Irecv(IN, 0, 50, MPI.INT, peer, 1);
  }

  static void send(int ints) {
    world.Send(OUT, 0, ints, MPI.INT, peer, 1);
    expect("Send", 4 * ints, 0);
  }

  static void blocking() {
    section("blocking");
    if (sender) {
      send(3);
      send(0);
      send(70_000);
      world.Ssend(OUT, 0, 5, MPI.INT, peer, 1);
      expect("Ssend", 20, 0);
      world.Rsend(OUT, 0, 7, MPI.INT, peer, 1);
      expect("Rsend", 28, 0);
      attach();
      world.Bsend(OUT, 0, 11, MPI.INT, peer, 1);
      expect("Bsend", 44, 0);
      detach();
    } else {
      int polls = 1;
      while (world.Iprobe(peer, 1) == null) {
        polls++;
        Thread.yield();
      }
      expect("Iprobe", polls, 0, 0);
      world.Probe(peer, 1);
      expect("Probe", 0, 0);
      for (int ints : new int[] {3, 0, 70_000, 5, 7, 11}) {
        receive(ints);
      }
    }
    world.Sendrecv(OUT, 0, rank + 1, MPI.INT, peer, 1, IN, 0, 50, MPI.INT, peer, 1);
    expect("Sendrecv", 4 * (rank + 1), 4 * (peer + 1));
    world.Sendrecv_replace(IN, 0, 6, MPI.INT, peer, 1, peer, 1);
    expect("Sendrecv_replace", 24, 24);
  }

  static void nonBlocking() {
    section("non-blocking");
    if (sender) {
      await(world.Isend(OUT, 0, 3, MPI.INT, peer, 1), 0);
      expect("Isend", 12, 0);
      await(world.Issend(OUT, 0, 5, MPI.INT, peer, 1), 0);
      expect("Issend", 20, 0);
      await(world.Irsend(OUT, 0, 7, MPI.INT, peer, 1), 0);
      expect("Irsend", 28, 0);
      attach();
      await(world.Ibsend(OUT, 0, 11, MPI.INT, peer, 1), 0);
      expect("Ibsend", 44, 0);
      detach();
    } else {
      for (int ints : new int[] {3, 5, 7, 11}) {
        Request request = post();
        await(request, 4 * ints);
        await(request, 0);
      }
    }
  }

  static void completions() {
    section("completions");
    if (sender) {
      for (int ints = 1; ints <= 9; ints++) {
        send(ints);
      }
      return;
    }
    Request.Waitall(new Request[] {post(), null, post()});
    expect("Waitall", 0, 12);
    Request.Waitany(new Request[] {post()});
    expect("Waitany", 0, 12);
    Request.Waitsome(new Request[] {post()});
    expect("Waitsome", 0, 16);
    for (Request one = post(); one.Test() == null; pause()) {
      expect("Test", 0, 0);
    }
    expect("Test", 0, 20);
    for (Request[] one = {post()}; Request.Testany(one) == null; pause()) {
      expect("Testany", 0, 0);
    }
    expect("Testany", 0, 24);
    for (Request[] one = {post()}; Request.Testsome(one).length == 0; pause()) {
      expect("Testsome", 0, 0);
    }
    expect("Testsome", 0, 28);
    for (Request[] one = {post()}; Request.Testall(one) == null; pause()) {
      expect("Testall", 0, 0);
    }
    expect("Testall", 0, 32);
    // MPJ cannot cancel, so the message still arrives.
    Request cancelled = post();
    cancelled.Cancel();
    expect("Cancel", 0, 0);
    await(cancelled, 36);
  }

  static void pause() {
    java.util.concurrent.locks.LockSupport.parkNanos(1_000_000);
  }

  static void persistent() {
    section("persistent");
    if (sender) {
      attach();
      Prequest[] all = {
        world.Send_init(OUT, 0, 1, MPI.INT, peer, 1),
        world.Ssend_init(OUT, 0, 2, MPI.INT, peer, 1),
        world.Rsend_init(OUT, 0, 3, MPI.INT, peer, 1),
        world.Bsend_init(OUT, 0, 4, MPI.INT, peer, 1)
      };
      for (String mode : List.of("Send", "Ssend", "Rsend", "Bsend")) {
        expect(mode + "_init", 0, 0);
      }
      all[0].Start();
      expect("Start", 4, 0);
      await(all[0], 0);
      Prequest.Startall(all);
      expect("Startall", 40, 0);
      Request.Waitall(all);
      expect("Waitall", 0, 0);
      detach();
    } else {
      Prequest request = world.Recv_init(IN, 0, 50, MPI.INT, peer, 1);
      expect("Recv_init", 0, 0);
      for (int ints : new int[] {1, 1, 2, 3, 4}) {
        request.Start();
        expect("Start", 0, 0);
        await(request, 4 * ints);
      }
    }
  }

  /** Moves a message twice: into a blocking receive, and into a non-blocking one. */
  static void exchange(String name, Object data, int count, Datatype type, long bytes) {
    section(name);
    if (sender) {
      world.Send(data, 0, count, type, peer, 1);
      expect("Send", bytes, 0);
      await(world.Isend(data, 0, count, type, peer, 1), 0);
      expect("Isend", bytes, 0);
    } else {
      world.Recv(data, 0, count, type, peer, 1);
      expect("Recv", 0, bytes);
      await(world.Irecv(data, 0, count, type, peer, 1), bytes);
      expect("Irecv", 0, 0);
    }
  }

  static void datatypes() {
    exchange("byte", new byte[3], 3, MPI.BYTE, 3);
    exchange("char", new char[3], 3, MPI.CHAR, 6);
    exchange("short", new short[3], 3, MPI.SHORT, 6);
    exchange("boolean", new boolean[3], 3, MPI.BOOLEAN, 3);
    exchange("long", new long[3], 3, MPI.LONG, 24);
    exchange("float", new float[3], 3, MPI.FLOAT, 12);
    exchange("double", new double[3], 3, MPI.DOUBLE, 24);
    exchange("pair", new double[6], 3, MPI.DOUBLE2, 48);
    exchange("vector", IN, 2, Datatype.Vector(3, 2, 5, MPI.INT), 48);
    exchange("indexed", IN, 2, Datatype.Indexed(COUNTS, new int[] {0, 2, 5, 9}, MPI.INT), 80);
    Datatype[] parts = {MPI.INT, MPI.INT};
    exchange("struct", IN, 2, Datatype.Struct(new int[] {2, 3}, new int[] {0, 4}, parts), 40);
  }

  static long serializedSize(Object... objects) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      for (Object object : objects) {
        out.writeObject(object);
      }
    }
    return bytes.size();
  }

  static void objects() throws Exception {
    Object[] small = {"text", new int[10]};
    exchange("objects", small, 2, MPI.OBJECT, serializedSize(small));
    Object[] large = {new byte[200_000]};
    exchange("large object", large, 1, MPI.OBJECT, serializedSize(large));

    section("object collective");
    Intracomm pair = world.Split(Math.min(rank, peer), rank % 2);
    expect("Comm_split", 0, 0);
    Object[] text = {"text"};
    long bytes = serializedSize(text);
    pair.Bcast(text, 0, 1, MPI.OBJECT, 0);
    expect("Bcast", sender ? bytes : 0, sender ? 0 : bytes);
    Object[] both = {"text", "more"};
    pair.Alltoall(both, 0, 1, MPI.OBJECT, new Object[2], 0, 1, MPI.OBJECT);
    // MPJ copies the block that a rank keeps, and does not serialize it.
    expect("Alltoall", bytes, bytes);
    world.Sendrecv(text, 0, 1, MPI.OBJECT, peer, 1, both, 0, 2, MPI.OBJECT, peer, 1);
    expect("Sendrecv", bytes, bytes);
  }

  static mpjbuf.Buffer buffer(int overhead) {
    return new mpjbuf.Buffer(mpjbuf.BufferFactory.create(overhead + 200), overhead, overhead + 200);
  }

  static void packed() {
    section("packed");
    // A header of eight bytes, and four ints.
    int bytes = 24;
    if (sender) {
      for (int i = 0; i < 2; i++) {
        mpjbuf.Buffer buffer = buffer(MPI.SEND_OVERHEAD);
        int end = world.Pack(OUT, 0, 4, MPI.INT, buffer, 0);
        expect("Pack", 0, 0);
        world.Send(buffer, 0, end, MPI.PACKED, peer, 1);
        expect("Send", bytes, 0);
      }
    } else {
      mpjbuf.Buffer buffer = buffer(MPI.RECV_OVERHEAD);
      world.Recv(buffer, 0, 200, MPI.PACKED, peer, 1);
      expect("Recv", 0, bytes);
      world.Unpack(buffer, 0, IN, 0, 4, MPI.INT);
      expect("Unpack", 0, 0);
      await(world.Irecv(buffer(MPI.RECV_OVERHEAD), 0, 200, MPI.PACKED, peer, 1), bytes);
      expect("Irecv", 0, 0);
    }
  }

  static void collectives() {
    section("collectives");
    boolean root = rank == 1;
    int own = 4 * COUNTS[rank];
    world.Barrier();
    expect("Barrier", 0, 0);
    world.Bcast(IN, 0, 3, MPI.INT, 1);
    expect("Bcast", root ? 48 : 0, 12);
    world.Gather(OUT, 0, 3, MPI.INT, IN, 0, 3, MPI.INT, 1);
    expect("Gather", 12, root ? 48 : 0);
    world.Gatherv(OUT, 0, rank + 1, MPI.INT, IN, 0, COUNTS, PLACES, MPI.INT, 1);
    expect("Gatherv", own, root ? 40 : 0);
    world.Scatter(OUT, 0, 3, MPI.INT, IN, 0, 3, MPI.INT, 1);
    expect("Scatter", root ? 48 : 0, 12);
    world.Scatterv(OUT, 0, COUNTS, PLACES, MPI.INT, IN, 0, rank + 1, MPI.INT, 1);
    expect("Scatterv", root ? 40 : 0, own);
    world.Allgather(OUT, 0, 3, MPI.INT, IN, 0, 3, MPI.INT);
    expect("Allgather", 48, 48);
    world.Allgatherv(OUT, 0, rank + 1, MPI.INT, IN, 0, COUNTS, PLACES, MPI.INT);
    expect("Allgatherv", 4 * own, 40);
    world.Alltoall(OUT, 0, 5, MPI.INT, IN, 0, 5, MPI.INT);
    expect("Alltoall", 80, 80);
    int[] same = {rank + 1, rank + 1, rank + 1, rank + 1};
    world.Alltoallv(OUT, 0, COUNTS, PLACES, MPI.INT, IN, 0, same, new int[] {0, 4, 8, 12}, MPI.INT);
    expect("Alltoallv", 40, 4 * own);
    world.Reduce(OUT, 0, IN, 0, 3, MPI.INT, MPI.SUM, 1);
    expect("Reduce", 12, root ? 48 : 0);
    world.Allreduce(OUT, 0, IN, 0, 3, MPI.INT, MPI.SUM);
    expect("Allreduce", 48, 48);
    world.Reduce_scatter(OUT, 0, IN, 0, COUNTS, MPI.INT, MPI.SUM);
    expect("Reduce_scatter", 40, 4 * own);
    world.Scan(OUT, 0, IN, 0, 3, MPI.INT, MPI.SUM);
    expect("Scan", 12 * (4 - rank), 12 * (rank + 1));
  }

  static void communicators() {
    section("communicators");
    Intracomm half = world.Split(rank / 2, rank);
    expect("Comm_split", 0, 0);
    Intercomm across = world.Create_intercomm(half, 0, rank < 2 ? 2 : 0, 5);
    expect("Intercomm_create", 0, 0);
    across.Merge(rank >= 2);
    expect("Intercomm_merge", 0, 0);
    world.Create(world.Group()).Free();
    expect("Comm_create", 0, 0);
    expect("Comm_free", 0, 0);
    Cartcomm grid = world.Create_cart(new int[] {2, 2}, new boolean[2], false);
    expect("Cart_create", 0, 0);
    grid.Sub(new boolean[] {true, false});
    expect("Cart_sub", 0, 0);
    Graphcomm ring = world.Create_graph(COUNTS, new int[] {1, 2, 3, 0}, false);
    expect("Graph_create", 0, 0);
    for (Comm comm : List.of(world, grid, ring, across)) {
      comm.clone();
      expect("Comm_dup", 0, 0);
    }
    world.Abort(0);
    expect("Abort", 0, 0);
  }

  static void failures() {
    section("failures");
    try {
      world.Send(OUT, 0, 1, MPI.INT, 99, 1);
    } catch (MPIException e) {
      expect("Send", 0, 0);
    }
    try {
      world.Sendrecv_replace(OUT, 0, 1, null, peer, 1, peer, 1);
    } catch (NullPointerException e) {
      if (e.getStackTrace()[0].getClassName().equals("mpi.Comm")) {
        expect("Sendrecv_replace", 0, 0);
      }
    }
  }
}
