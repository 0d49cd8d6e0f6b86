package io.codaprof.internal.unification;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Parameter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The message {@code CallPath} of wire.proto, for snapshots and logs. */
public final class CallPathCodec {
  private CallPathCodec() {}

  public static ProtoWriter encode(CallPaths paths, int path) throws IOException {
    ProtoWriter out =
        new ProtoWriter().number(1, paths.parent(path)).number(2, paths.regionId(path));
    for (Parameter each : paths.parameters(path)) {
      ProtoWriter pair = new ProtoWriter().text(1, each.key()).text(2, each.value());
      out.message(3, pair.number(3, each.numeric() ? 1 : 0));
    }
    return out;
  }

  /** Adds the next call path to a tree that has this many regions. */
  public static void addTo(CallPaths paths, int regions, ProtoReader in) throws IOException {
    int parent = 0;
    int region = 0;
    List<Parameter> parameters = new ArrayList<>();
    while (in.next()) {
      switch (in.field()) {
        case 1 -> parent = in.int32();
        case 2 -> region = in.int32();
        case 3 -> parameters.add(parameter(in.message()));
        default -> throw in.unknownField();
      }
    }
    int id = paths.size();
    require(parent >= 0 && parent < id, "a call path has no caller");
    require(region >= 0 && region < regions, "a call path has no region");
    require(paths.child(parent, region, parameters) == id, "a call path is repeated");
  }

  private static Parameter parameter(ProtoReader in) throws IOException {
    String[] texts = {"", ""};
    boolean numeric = false;
    while (in.next()) {
      switch (in.field()) {
        case 1, 2 -> texts[in.field() - 1] = in.text();
        case 3 -> numeric = in.number() != 0;
        default -> throw in.unknownField();
      }
    }
    return new Parameter(texts[0], texts[1], numeric);
  }
}
