package io.codaprof.internal.traces.export.otf2;

import static io.codaprof.internal.trace.TraceEvent.BLOCKING;

import java.io.IOException;

/**
 * The events of one location, in the order of time. Peers and roots are places in a communicator.
 */
public final class Otf2Events {
  /** The root of a collective that has none. */
  public static final int NO_ROOT = -1;

  private static final int BUFFER_FLUSH = 10;
  private static final int ENTER = 12;
  private static final int LEAVE = 13;
  private static final int SEND = 14;
  private static final int ISEND = 15;
  private static final int ISEND_COMPLETE = 16;
  private static final int IRECV_REQUEST = 17;
  private static final int RECV = 18;
  private static final int IRECV = 19;
  private static final int COLLECTIVE_BEGIN = 22;
  private static final int COLLECTIVE_END = 23;
  private static final int PARAMETER_STRING = 32;
  private static final int PARAMETER_INT = 33;

  /** Takes the record of each event. */
  interface Output {
    void add(ChunkedFile file, long time, Otf2Bytes record) throws IOException;
  }

  final ChunkedFile file;
  private final Output output;
  private final Otf2Bytes fields = new Otf2Bytes();
  private final Otf2Bytes record = new Otf2Bytes();

  Otf2Events(ChunkedFile file, Output output) {
    this.file = file;
    this.output = output;
  }

  public void enter(long time, int region) throws IOException {
    addBare(time, ENTER, region);
  }

  public void leave(long time, int region) throws IOException {
    addBare(time, LEAVE, region);
  }

  /** A parameter of the region that was just entered. */
  public void textParameter(long time, int parameter, int string) throws IOException {
    add(time, PARAMETER_STRING, fields.clear().unsigned(parameter).unsigned(string));
  }

  public void numberParameter(long time, int parameter, long value) throws IOException {
    add(time, PARAMETER_INT, fields.clear().unsigned(parameter).signed(value));
  }

  public void send(long time, int communicator, int peer, int tag, long bytes, long request)
      throws IOException {
    add(time, request == BLOCKING ? SEND : ISEND, message(communicator, peer, tag, bytes, request));
  }

  public void sendComplete(long time, long request) throws IOException {
    addBare(time, ISEND_COMPLETE, request);
  }

  public void receivePosted(long time, long request) throws IOException {
    addBare(time, IRECV_REQUEST, request);
  }

  public void receive(long time, int communicator, int peer, int tag, long bytes, long request)
      throws IOException {
    add(time, request == BLOCKING ? RECV : IRECV, message(communicator, peer, tag, bytes, request));
  }

  public void collectiveBegin(long time) throws IOException {
    add(time, COLLECTIVE_BEGIN, fields.clear());
  }

  public void collectiveEnd(
      long time, Otf2Operation operation, int communicator, int root, long sent, long received)
      throws IOException {
    fields.clear().oneByte(operation.code).unsigned(communicator).unsigned(root);
    add(time, COLLECTIVE_END, fields.unsigned(sent).unsigned(received));
  }

  public void bufferFlush(long time, long end) throws IOException {
    add(time, BUFFER_FLUSH, fields.clear().fixed(end, Long.BYTES));
  }

  private Otf2Bytes message(int communicator, int peer, int tag, long bytes, long request) {
    // MPJ takes negative tags, and the field has 32 bits.
    fields.clear().unsigned(peer).unsigned(communicator).unsigned(Integer.toUnsignedLong(tag));
    fields.unsigned(bytes);
    return request == BLOCKING ? fields : fields.unsigned(request);
  }

  /** The types with a single number have no length. */
  private void addBare(long time, int type, long value) throws IOException {
    output.add(file, time, record.clear().oneByte(type).unsigned(value));
  }

  private void add(long time, int type, Otf2Bytes values) throws IOException {
    output.add(file, time, record.clear().record(type, values));
  }
}
