package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.ProtoReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the fields of a log of format 1 into events, and keeps the definitions among them. */
final class EventDecoder {
  private static final TraceEvent.Mode[] MODES = TraceEvent.Mode.values();
  private static final TraceEvent.Operation[] OPERATIONS = TraceEvent.Operation.values();
  private static final int[] NONE = {};

  final LogDefinitions definitions;
  private final Header header;

  /** The numbers of the latest message, by field. */
  private final long[] numbers = new long[7];

  private int[] list = NONE;

  EventDecoder(Header header, Map<RegionDef, RegionDef> sharedRegions) {
    this.header = header;
    definitions = new LogDefinitions(header, sharedRegions);
  }

  /** The event at which the reader of a block stands, or null for a definition. */
  @Nullable TraceEvent decode(ProtoReader block) throws IOException {
    int field = block.field();
    ProtoReader in = block.message();
    if (definitions.add(field, in)) {
      return null;
    }
    if (field == Fields.REFUSAL) {
      return new TraceEvent.Refusal(in.next() ? in.text() : "");
    }
    read(in, field == Fields.COLLECTIVE ? 7 : 0);
    return event(field);
  }

  private TraceEvent event(int field) throws IOException {
    return switch (field) {
      case Fields.WORK ->
          new TraceEvent.Work(below(1, definitions.paths.size()), amount(2), amount(3));
      case Fields.CALL -> new TraceEvent.Call(below(1, definitions.paths.size()));
      case Fields.SEND ->
          new TraceEvent.Send(
              context(), peer(), tag(), numbers[4], amount(5), MODES[below(6, MODES.length)]);
      case Fields.RECEIVE -> {
        boolean anyPeer = numbers[4] != TraceEvent.BLOCKING && numbers[2] == TraceEvent.ANY;
        yield new TraceEvent.Receive(
            context(), anyPeer ? TraceEvent.ANY : peer(), tag(), numbers[4]);
      }
      case Fields.COMPLETION -> new TraceEvent.Completion(numbers[4], peer(), tag());
      case Fields.PROBE -> new TraceEvent.Probe(context(), peer(), tag());
      case Fields.COLLECTIVE -> collective();
      case Fields.END -> new TraceEvent.End(amount(1), amount(2), amount(3));
      default -> throw new IOException("unknown field " + field);
    };
  }

  private TraceEvent collective() throws IOException {
    TraceEvent.Operation operation = OPERATIONS[below(1, OPERATIONS.length)];
    CommunicatorGroup group = definitions.groups.get(below(2, definitions.groups.size()));
    require(list.length == 0 || list.length == group.size(), "sizes do not fit their group");
    for (int size : list) {
      require(size >= 0, "a size is negative");
    }
    return new TraceEvent.Collective(
        operation, group, below(3, group.size()), amount(4), list, amount(5), amount(6));
  }

  private void read(ProtoReader in, int listField) throws IOException {
    Arrays.fill(numbers, 0);
    list = NONE;
    while (in.next()) {
      if (in.field() == listField) {
        list = in.packed();
      } else if (in.field() < numbers.length) {
        numbers[in.field()] = in.number();
      } else {
        throw in.unknownField();
      }
    }
  }

  private int context() {
    return (int) numbers[1];
  }

  private int peer() throws IOException {
    return below(2, header.ranks());
  }

  private int tag() {
    return (int) numbers[3];
  }

  private int below(int field, int limit) throws IOException {
    require(numbers[field] >= 0 && numbers[field] < limit, "an event names something unknown");
    return (int) numbers[field];
  }

  private long amount(int field) throws IOException {
    require(numbers[field] >= 0, "an amount is negative");
    return numbers[field];
  }
}
