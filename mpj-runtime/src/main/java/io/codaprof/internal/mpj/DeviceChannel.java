package io.codaprof.internal.mpj;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Objects;

/** Talks to MPJ's device below its API, in buffers of MPJ's pool. */
final class DeviceChannel implements Channel {
  /** Starts to move an {@code mpjbuf.Buffer}, and returns the {@code mpjdev.Request}. */
  interface Route {
    Object send(Object buffer, int peer) throws ReflectiveOperationException;

    Object receive(Object buffer, int peer) throws ReflectiveOperationException;

    /** Completes the request of this buffer if it has ended, and says whether it has. */
    boolean finish(Object request, Object buffer) throws ReflectiveOperationException;
  }

  /** A section's header, and room to pad it to eight bytes. */
  private static final int SECTION_BYTES = 16;

  private final Route route;
  private final int sendOverhead;
  private final int receiveOverhead;
  private final Object byteSection;
  private final Constructor<?> newBuffer;
  private final Method createMemory;
  private final Method destroyMemory;
  private final Method putSectionHeader;
  private final Method getSectionHeader;
  private final Method getSectionSize;
  private final Method write;
  private final Method read;
  private final Method commit;

  DeviceChannel(Mpj mpj, Route route) throws ReflectiveOperationException {
    this.route = route;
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
  }

  @Override
  public Transfer send(int peer, byte[] bytes, int offset, int length)
      throws ReflectiveOperationException {
    Message message = new Message(sendOverhead, length);
    putSectionHeader.invoke(message.buffer, byteSection);
    write.invoke(message.buffer, bytes, offset, length);
    commit.invoke(message.buffer);
    message.request = route.send(message.buffer, peer);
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
    message.request = route.receive(message.buffer, peer);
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
      if (!route.finish(request, buffer)) {
        return false;
      }
      unpack();
      destroyMemory.invoke(null, memory);
      return true;
    }
  }
}
