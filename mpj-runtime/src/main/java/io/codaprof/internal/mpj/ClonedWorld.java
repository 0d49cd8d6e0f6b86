package io.codaprof.internal.mpj;

import java.lang.reflect.Method;
import java.util.Objects;

/** Messages on a clone of {@code COMM_WORLD}, through mpiJava's API alone. */
final class ClonedWorld implements Channel {

  private final Object communicator;
  private final int tag;
  private final Object byteType;
  private final Method isend;
  private final Method irecv;
  private final Method test;

  ClonedWorld(Binding mpi, Object communicator, int tag) throws ReflectiveOperationException {
    this.communicator = communicator;
    this.tag = tag;
    Class<?> comm = mpi.type("mpi.Comm");
    Class<?>[] message = {
      Object.class, int.class, int.class, mpi.type("mpi.Datatype"), int.class, int.class
    };
    isend = comm.getMethod("Isend", message);
    irecv = comm.getMethod("Irecv", message);
    test = mpi.type("mpi.Request").getMethod("Test");
    byteType = Objects.requireNonNull(mpi.field("mpi.MPI", "BYTE"));
  }

  @Override
  public Transfer send(int peer, byte[] bytes, int offset, int length)
      throws ReflectiveOperationException {
    Object request = isend.invoke(communicator, bytes, offset, length, byteType, peer, tag);
    return () -> test.invoke(request) != null;
  }

  @Override
  public Transfer receive(int peer, byte[] into, int offset, int length)
      throws ReflectiveOperationException {
    Object request = irecv.invoke(communicator, into, offset, length, byteType, peer, tag);
    return () -> test.invoke(request) != null;
  }
}
