package io.codaprof.internal.mpj;

import java.lang.reflect.Method;
import java.util.Objects;

/** The fallback where MPJ hides its device: a clone of {@code COMM_WORLD}, made collectively. */
final class ClonedWorld implements Channel {
  private static final int TAG = 1;

  private final Object communicator;
  private final Object byteType;
  private final Method isend;
  private final Method irecv;
  private final Method test;

  ClonedWorld(Mpj mpj) throws ReflectiveOperationException {
    Class<?> comm = mpj.type("mpi.Comm");
    Class<?>[] message = {
      Object.class, int.class, int.class, mpj.type("mpi.Datatype"), int.class, int.class
    };
    isend = comm.getMethod("Isend", message);
    irecv = comm.getMethod("Irecv", message);
    test = mpj.type("mpi.Request").getMethod("Test");
    byteType = Objects.requireNonNull(mpj.field("mpi.MPI", "BYTE"));
    communicator = comm.getMethod("clone").invoke(mpj.world());
  }

  @Override
  public Transfer send(int peer, byte[] bytes, int offset, int length)
      throws ReflectiveOperationException {
    Object request = isend.invoke(communicator, bytes, offset, length, byteType, peer, TAG);
    return () -> test.invoke(request) != null;
  }

  @Override
  public Transfer receive(int peer, byte[] into, int offset, int length)
      throws ReflectiveOperationException {
    Object request = irecv.invoke(communicator, into, offset, length, byteType, peer, TAG);
    return () -> test.invoke(request) != null;
  }
}
