import io.codaprof.internal.mpj.probe.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import mpi.*;

/** Writes down what a listener hears on each of two ranks. */
public class Listening implements MpiListener {
  final List<String> heard = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    Listening listener = new Listening();
    ProbeState.of(MPI.class).addListener(listener);
    int rank = MPI.COMM_WORLD.Rank();
    Intracomm reversed = MPI.COMM_WORLD.Split(0, 1 - rank);
    int[] data = new int[9];
    if (rank == 0) {
      Prequest request = reversed.Send_init(data, 0, 3, MPI.INT, 0, 7);
      for (int i = 0; i < 2; i++) {
        request.Start();
        request.Wait();
      }
    } else {
      Request.Waitall(
          new Request[] {reversed.Irecv(data, 0, 9, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG)});
      reversed.Probe(1, 7);
      reversed.Recv(data, 0, 9, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
    }
    MPI.COMM_WORLD.Bcast(data, 0, 2, MPI.INT, 1);
    MPI.Finalize();
    Files.write(Path.of("heard-" + rank), listener.heard);
  }

  void note(Object... words) {
    StringJoiner line = new StringJoiner(" ", "(", ")");
    for (Object word : words) {
      try {
        line.add(word instanceof Communicator c ? c.id() + Arrays.toString(c.worldRanks()) : "" + word);
      } catch (ReflectiveOperationException e) {
        line.add(e.toString());
      }
    }
    heard.add(line.toString());
  }

  public void sent(MpiCall call, MpiCall form, Communicator on, int peer, int tag, long bytes, long request) {
    note(call, "sent", on, peer, tag, bytes, request);
  }

  public void sendCompleted(MpiCall call, long request) {
    note(call, "completed", request);
  }

  public void receivePosted(MpiCall call, Communicator on, int peer, int tag, long request) {
    note(call, "posted", on, peer, tag, request);
  }

  public void received(MpiCall call, Communicator on, int peer, int tag, long bytes, long request) {
    note(call, "received", on, peer, tag, bytes, request);
  }

  public void probed(MpiCall call, Communicator on, int peer, int tag) {
    note(call, "probed", on, peer, tag);
  }

  public void collective(MpiCall call, Communicator on, int root, long sent, long received,
        io.codaprof.internal.mpj.probe.Collective arguments) {
    note(call, on, root, sent, received);
  }
}
