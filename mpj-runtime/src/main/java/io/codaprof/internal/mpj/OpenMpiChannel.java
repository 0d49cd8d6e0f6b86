package io.codaprof.internal.mpj;

import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Messages on a duplicate of {@code COMM_WORLD}, through Open MPI's Java binding. */
final class OpenMpiChannel implements Channel {
  /** A request holds its buffer, which MPI may still use after the transfer was given up. */
  private static final Set<Object> UNFINISHED = ConcurrentHashMap.newKeySet();

  private final Object communicator;
  private final int tag;
  private final Object byteType;
  private final Method iSend;
  private final Method iRecv;
  private final Method test;

  OpenMpiChannel(Binding mpi, Object communicator, int tag) throws ReflectiveOperationException {
    this.communicator = communicator;
    this.tag = tag;
    Class<?>[] message = {Buffer.class, int.class, mpi.type("mpi.Datatype"), int.class, int.class};
    iSend = mpi.type("mpi.Comm").getMethod("iSend", message);
    iRecv = mpi.type("mpi.Comm").getMethod("iRecv", message);
    test = mpi.type("mpi.Request").getMethod("test");
    byteType = Objects.requireNonNull(mpi.field("mpi.MPI", "BYTE"));
  }

  @Override
  public Transfer send(int peer, byte[] bytes, int offset, int length)
      throws ReflectiveOperationException {
    Object request =
        start(iSend, ByteBuffer.allocateDirect(length).put(0, bytes, offset, length), peer);
    return () -> hasEnded(request);
  }

  @Override
  public Transfer receive(int peer, byte[] into, int offset, int length)
      throws ReflectiveOperationException {
    ByteBuffer buffer = ByteBuffer.allocateDirect(length);
    Object request = start(iRecv, buffer, peer);
    return () -> {
      boolean ended = hasEnded(request);
      if (ended) {
        buffer.get(0, into, offset, length);
      }
      return ended;
    };
  }

  private Object start(Method call, ByteBuffer buffer, int peer)
      throws ReflectiveOperationException {
    Object request = call.invoke(communicator, buffer, buffer.capacity(), byteType, peer, tag);
    UNFINISHED.add(request);
    return request;
  }

  private boolean hasEnded(Object request) throws ReflectiveOperationException {
    return (Boolean) test.invoke(request) && UNFINISHED.remove(request);
  }
}
