package mpi;

public class Comm {
  private final String context;
  private int clones;

  Comm(String context) {
    this.context = context;
  }

  public int Rank() {
    return MPI.device.rank;
  }

  public int Size() {
    return MPI.device.size;
  }

  @Override
  public Object clone() {
    return new Intracomm(context + "." + clones++);
  }

  public Request Isend(Object data, int offset, int count, Datatype type, int to, int tag) {
    MPI.device.send(context + "-" + tag, to, (byte[]) data, offset, count);
    return new Request(() -> true);
  }

  public Request Irecv(Object data, int offset, int count, Datatype type, int from, int tag) {
    return new Request(MPI.device.receive(context + "-" + tag, from, (byte[]) data, offset));
  }

  public Status Sendrecv_replace(
      Object data, int offset, int count, Datatype type, int to, int tag, int from, int fromTag) {
    Isend(data, offset, count, type, to, tag).Wait();
    return Irecv(data, offset, count, type, from, fromTag).Wait();
  }
}
