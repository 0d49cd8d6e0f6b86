package io.codaprof.internal.snapshot;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.ProtoWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The message {@code Position} of snapshot.proto. */
final class PositionCodec {
  private PositionCodec() {}

  static ProtoWriter encode(RankPosition position) throws IOException {
    ProtoWriter out =
        new ProtoWriter().text(1, keyword(position.ending())).text(2, position.detail());
    for (ThreadPosition thread : position.threads()) {
      out.message(3, encode(thread));
    }
    out.number(4, position.omittedThreads()).text(5, position.busyThread());
    for (MpiOperation request : position.requests()) {
      out.message(6, encode(request));
    }
    out.number(7, position.allRequests() ? 1 : 0);
    for (Map.Entry<Integer, Long> begun : position.collectives().entrySet()) {
      out.message(8, new ProtoWriter().number(1, begun.getKey()).number(2, begun.getValue()));
    }
    return out.number(9, position.allCollectives() ? 1 : 0);
  }

  private static ProtoWriter encode(ThreadPosition thread) throws IOException {
    ProtoWriter out = new ProtoWriter().text(1, thread.name()).number(2, thread.count());
    for (String region : thread.path()) {
      out.text(3, region);
    }
    out.number(4, thread.millis()).number(5, thread.blocked() ? 1 : 0);
    for (MpiOperation operation : thread.awaited()) {
      out.message(6, encode(operation));
    }
    return out;
  }

  private static ProtoWriter encode(MpiOperation operation) throws IOException {
    return new ProtoWriter()
        .text(1, keyword(operation.kind()))
        .number(2, operation.peer())
        .number(3, operation.tag())
        .number(4, operation.context())
        .number(5, operation.world() ? 1 : 0)
        .text(6, operation.members())
        .number(7, operation.number());
  }

  static RankPosition decode(ProtoReader in) throws IOException {
    String ending = "";
    String detail = "";
    List<ThreadPosition> threads = new ArrayList<>();
    int omitted = 0;
    String busy = "";
    List<MpiOperation> requests = new ArrayList<>();
    boolean allRequests = false;
    Map<Integer, Long> collectives = new TreeMap<>();
    boolean allCollectives = false;
    while (in.next()) {
      switch (in.field()) {
        case 1 -> ending = in.text();
        case 2 -> detail = in.text();
        case 3 -> threads.add(thread(in.message()));
        case 4 -> omitted = in.int32();
        case 5 -> busy = in.text();
        case 6 -> requests.add(operation(in.message()));
        case 7 -> allRequests = in.number() != 0;
        case 8 -> addCount(in.message(), collectives);
        case 9 -> allCollectives = in.number() != 0;
        default -> throw in.unknownField();
      }
    }
    return new RankPosition(
        named(RankPosition.Ending.values(), ending),
        detail,
        threads,
        omitted,
        busy,
        requests,
        allRequests,
        collectives,
        allCollectives);
  }

  private static ThreadPosition thread(ProtoReader in) throws IOException {
    String name = "";
    int count = 0;
    List<String> path = new ArrayList<>();
    long millis = 0;
    boolean blocked = false;
    List<MpiOperation> awaited = new ArrayList<>();
    while (in.next()) {
      switch (in.field()) {
        case 1 -> name = in.text();
        case 2 -> count = in.int32();
        case 3 -> path.add(in.text());
        case 4 -> millis = in.number();
        case 5 -> blocked = in.number() != 0;
        case 6 -> awaited.add(operation(in.message()));
        default -> throw in.unknownField();
      }
    }
    return new ThreadPosition(name, count, path, millis, blocked, awaited);
  }

  private static MpiOperation operation(ProtoReader in) throws IOException {
    String kind = "";
    int peer = 0;
    int tag = 0;
    int context = 0;
    boolean world = false;
    String members = "";
    long number = 0;
    while (in.next()) {
      switch (in.field()) {
        case 1 -> kind = in.text();
        case 2 -> peer = in.int32();
        case 3 -> tag = in.int32();
        case 4 -> context = in.int32();
        case 5 -> world = in.number() != 0;
        case 6 -> members = in.text();
        case 7 -> number = in.number();
        default -> throw in.unknownField();
      }
    }
    return new MpiOperation(
        named(MpiOperation.Kind.values(), kind), peer, tag, context, world, members, number);
  }

  private static void addCount(ProtoReader in, Map<Integer, Long> counts) throws IOException {
    int context = 0;
    long begun = 0;
    while (in.next()) {
      switch (in.field()) {
        case 1 -> context = in.int32();
        case 2 -> begun = in.number();
        default -> throw in.unknownField();
      }
    }
    require(counts.put(context, begun) == null, "a communicator is repeated");
  }

  private static String keyword(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static <E extends Enum<E>> E named(E[] constants, String keyword) throws IOException {
    for (E each : constants) {
      if (keyword(each).equals(keyword)) {
        return each;
      }
    }
    throw new IOException("its position has an unknown keyword");
  }
}
