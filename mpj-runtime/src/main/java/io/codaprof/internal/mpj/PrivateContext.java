package io.codaprof.internal.mpj;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Objects;

/**
 * Talks to MPJ's device on a context number that no communicator gets. Creating a communicator
 * would cost a message between every pair of ranks, and its context could collide with another's.
 */
final class PrivateContext implements Channel {
  // MPJ counts contexts up from 3, and uses three times each for collectives.
  private static final int CONTEXT = 0x436F6461;

  static final int FINALIZATION_TAG = 1;
  static final int START_TAG = 2;
  static final int CLOCK_TAG = 3;

  /** A section's header, and room to pad it to eight bytes. */
  private static final int SECTION_BYTES = 16;

  private final int tag;
  private final Object device;
  private final Object[] peers;
  private final int sendOverhead;
  private final int receiveOverhead;
  private final Object byteSection;
  private final Constructor<?> newBuffer;
  private final Constructor<?> newStatus;
  private final Method createMemory;
  private final Method destroyMemory;
  private final Method putSectionHeader;
  private final Method getSectionHeader;
  private final Method getSectionSize;
  private final Method write;
  private final Method read;
  private final Method commit;
  private final Method isend;
  private final Method irecv;
  private final Method itest;
  private final Method iwait;

  /** Fails on builds and devices that hide these parts. */
  PrivateContext(Mpj mpj, int tag) throws ReflectiveOperationException {
    this.tag = tag;
    Object found = mpj.field("mpjdev.MPJDev", "dev");
    if (found == null) {
      throw new NoSuchFieldException("this device has no mpjdev.MPJDev.dev");
    }
    device = found;
    peers = mpj.processIds();
    sendOverhead = mpj.type("mpi.MPI").getField("SEND_OVERHEAD").getInt(null);
    receiveOverhead = mpj.type("mpi.MPI").getField("RECV_OVERHEAD").getInt(null);
    byteSection = Objects.requireNonNull(mpj.field("mpjbuf.Type", "BYTE"));

    Class<?> memory = mpj.type("mpjbuf.RawBuffer");
    createMemory = mpj.type("mpjbuf.BufferFactory").getMethod("create", int.class);
    destroyMemory = mpj.type("mpjbuf.BufferFactory").getMethod("destroy", memory);

    Class<?> buffer = mpj.type("mpjbuf.Buffer");
    newBuffer = buffer.getConstructor(memory, int.class, int.class);
    putSectionHeader = buffer.getMethod("putSectionHeader", mpj.type("mpjbuf.Type"));
    getSectionHeader = buffer.getMethod("getSectionHeader");
    getSectionSize = buffer.getMethod("getSectionSize");
    write = buffer.getMethod("write", byte[].class, int.class, int.class);
    read = buffer.getMethod("read", byte[].class, int.class, int.class);
    commit = buffer.getMethod("commit");

    Class<?> peer = mpj.type("xdev.ProcessID");
    Class<?> status = mpj.type("mpjdev.Status");
    newStatus = status.getConstructor(int.class, int.class, int.class);
    isend = mpj.type("xdev.Device").getMethod("isend", buffer, peer, int.class, int.class);
    irecv = mpj.type("xdev.Device").getMethod("irecv", buffer, peer, int.class, int.class, status);
    itest = mpj.type("mpjdev.Request").getMethod("itest");
    iwait = mpj.type("mpjdev.Request").getMethod("iwait");
  }

  @Override
  public Transfer send(int peer, byte[] bytes, int offset, int length)
      throws ReflectiveOperationException {
    Message message = new Message(sendOverhead, length);
    putSectionHeader.invoke(message.buffer, byteSection);
    write.invoke(message.buffer, bytes, offset, length);
    commit.invoke(message.buffer);
    message.request = isend.invoke(device, message.buffer, peers[peer], tag, CONTEXT);
    return message;
  }

  @Override
  public Transfer receive(int peer, byte[] into, int offset, int length)
      throws ReflectiveOperationException {
    Message message =
        new Message(receiveOverhead, length) {
          @Override
          void unpack() throws ReflectiveOperationException {
            commit.invoke(buffer);
            getSectionHeader.invoke(buffer);
            read.invoke(buffer, into, offset, getSectionSize.invoke(buffer));
          }
        };
    Object status = newStatus.newInstance(peer, tag, -1);
    message.request = irecv.invoke(device, message.buffer, peers[peer], tag, CONTEXT, status);
    return message;
  }

  /** A message in a block of MPJ's pool, to which the block must go back. */
  private class Message implements Transfer {
    final Object memory;
    final Object buffer;
    Object request = this;

    Message(int overhead, int length) throws ReflectiveOperationException {
      int capacity = overhead + SECTION_BYTES + length;
      memory = createMemory.invoke(null, capacity);
      buffer = newBuffer.newInstance(memory, overhead, capacity);
    }

    void unpack() throws ReflectiveOperationException {}

    @Override
    public boolean finish() throws ReflectiveOperationException {
      if (itest.invoke(request) == null) {
        return false;
      }
      iwait.invoke(request);
      unpack();
      destroyMemory.invoke(null, memory);
      return true;
    }
  }
}
