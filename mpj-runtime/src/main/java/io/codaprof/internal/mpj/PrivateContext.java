package io.codaprof.internal.mpj;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/**
 * A context number that no communicator gets, on MPJ's devices in Java. Creating a communicator
 * would cost a message between every pair of ranks, and its context could collide with another's.
 */
final class PrivateContext implements DeviceChannel.Route {
  // MPJ counts contexts up from 3, and uses three times each for collectives.
  private static final int CONTEXT = 0x436F6461;

  private final int tag;
  private final Object device;
  private final Object[] peers;
  private final Constructor<?> newStatus;
  private final Method isend;
  private final Method irecv;
  private final Method itest;
  private final Method iwait;

  /** Fails on builds that lack these parts. */
  PrivateContext(Mpj mpj, int tag) throws ReflectiveOperationException {
    this.tag = tag;
    Object found = mpj.field("mpjdev.MPJDev", "dev");
    if (found == null) {
      throw new NoSuchFieldException("this device has no mpjdev.MPJDev.dev");
    }
    device = found;
    peers = mpj.processIds();
    Class<?> buffer = mpj.type("mpjbuf.Buffer");
    Class<?> peer = mpj.type("xdev.ProcessID");
    Class<?> status = mpj.type("mpjdev.Status");
    newStatus = status.getConstructor(int.class, int.class, int.class);
    isend = mpj.type("xdev.Device").getMethod("isend", buffer, peer, int.class, int.class);
    irecv = mpj.type("xdev.Device").getMethod("irecv", buffer, peer, int.class, int.class, status);
    itest = mpj.type("mpjdev.Request").getMethod("itest");
    iwait = mpj.type("mpjdev.Request").getMethod("iwait");
  }

  @Override
  public Object send(Object buffer, int peer) throws ReflectiveOperationException {
    return isend.invoke(device, buffer, peers[peer], tag, CONTEXT);
  }

  @Override
  public Object receive(Object buffer, int peer) throws ReflectiveOperationException {
    Object status = newStatus.newInstance(peer, tag, -1);
    return irecv.invoke(device, buffer, peers[peer], tag, CONTEXT, status);
  }

  @Override
  public boolean finish(Object request, Object buffer) throws ReflectiveOperationException {
    if (itest.invoke(request) == null) {
      return false;
    }
    iwait.invoke(request);
    return true;
  }
}
