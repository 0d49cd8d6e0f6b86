package io.codaprof.internal.mpj;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/**
 * The duplicate of {@code MPI_COMM_WORLD} that MPJ's native device makes in {@code Init} and never
 * uses. Making another would be collective, and would hang if a rank had failed or ran without
 * Coda.
 */
final class SpareCommunicator implements DeviceChannel.Route {
  private final Mpj mpj;
  private final Object world;
  private final Object padded;
  private final Object handle;
  private final int tag;
  private final int overhead;
  private final Method size;
  private final Method setSize;
  private final Method testSend;
  private final Method testReceive;
  private final Method isend;
  private final Method irecv;
  private final Constructor<?> newSend;
  private final Constructor<?> newReceive;

  SpareCommunicator(Mpj mpj, int tag) throws ReflectiveOperationException {
    this.mpj = mpj;
    this.tag = tag;
    world = mpj.deviceWorld();
    handle = LibraryFields.require(world, "ghostHandle");
    overhead = mpj.type("mpi.MPI").getField("SEND_OVERHEAD").getInt(null);
    Class<?> buffer = mpj.type("mpjbuf.Buffer");
    Class<?> send = mpj.type("mpjdev.natmpjdev.NativeSendRequest");
    Class<?> receive = mpj.type("mpjdev.natmpjdev.NativeRecvRequest");
    Class<?> status = mpj.type("mpjdev.Status");
    Class<?> comm = world.getClass();
    size = buffer.getMethod("getSize");
    isend =
        comm.getDeclaredMethod(
            "nativeIsend", long.class, buffer, int.class, int.class, int.class, int.class, send);
    irecv =
        comm.getDeclaredMethod(
            "nativeIrecv", long.class, buffer, int.class, int.class, status, receive);
    newSend = send.getDeclaredConstructor();
    newReceive = receive.getConstructor(long.class);
    setSize = buffer.getMethod("setSize", int.class);
    testSend = send.getDeclaredMethod("Test", status);
    testReceive = receive.getDeclaredMethod("Test", status);
    AccessibleObject.setAccessible(
        new AccessibleObject[] {isend, irecv, newSend, testSend, testReceive}, true);
    padded = mpj.paddedStatus();
  }

  @Override
  public Object send(Object buffer, int peer) throws ReflectiveOperationException {
    Object request = newSend.newInstance();
    int length = overhead + (Integer) size.invoke(buffer);
    isend.invoke(world, handle, buffer, peer, tag, length, 0, request);
    return request;
  }

  @Override
  public Object receive(Object buffer, int peer) throws ReflectiveOperationException {
    Object request = newReceive.newInstance(handle);
    // The status is not used before the request ends.
    irecv.invoke(world, handle, buffer, peer, tag, null, request);
    return request;
  }

  @Override
  public boolean finish(Object request, Object buffer) throws ReflectiveOperationException {
    if (newSend.getDeclaringClass().isInstance(request)) {
      return testSend.invoke(request, padded) != null;
    } else if (testReceive.invoke(request, padded) == null) {
      return false;
    }
    // Until MPJ's Java code has looked at the message, this field counts bytes.
    setSize.invoke(buffer, LibraryFields.require(padded, "numEls"));
    if (!LibraryFields.require(padded, "tag").equals(tag)) {
      mpj.noteLostTag();
    }
    return true;
  }
}
