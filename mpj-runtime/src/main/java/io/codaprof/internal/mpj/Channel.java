package io.codaprof.internal.mpj;

/** Non-blocking byte messages that no receive of the application can take. */
interface Channel {
  int FINALIZATION_TAG = 1;
  int START_TAG = 2;
  int CLOCK_TAG = 3;

  /** A send or receive under way. MPJ cannot cancel one, but tolerates one that never ends. */
  interface Transfer {
    /** Whether it has ended. Once it says so, it must not be asked again. */
    boolean finish() throws ReflectiveOperationException;
  }

  /** Copies the bytes and starts to send them. */
  Transfer send(int peer, byte[] bytes, int offset, int length) throws ReflectiveOperationException;

  /** Starts to receive a message of at most {@code length} bytes. */
  Transfer receive(int peer, byte[] into, int offset, int length)
      throws ReflectiveOperationException;
}
