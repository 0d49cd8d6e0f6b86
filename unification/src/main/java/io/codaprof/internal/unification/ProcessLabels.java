package io.codaprof.internal.unification;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The names and attributes of one process and its locations, which the system tree leaves out. */
public record ProcessLabels(int rank, Map<String, String> attributes, List<Label> locations) {
  /** The name and attributes of one location. */
  public record Label(String name, Map<String, String> attributes) {}

  /** Takes the labels of all processes at the root, in the order of their ranks. */
  public interface Sink {
    /** Takes a message for {@link ProcessLabels#decode}, which describes this many locations. */
    void accept(byte[] encoded, int locations) throws IOException;
  }

  public static ProcessLabels of(int rank, ProcessProfile profile) {
    List<Label> labels = new ArrayList<>();
    for (ProfileLocation location : profile.locations()) {
      Map<String, String> attributes = new TreeMap<>(location.attributes());
      attributes.put(Attributes.KIND, location.kind().keyword());
      attributes.put(Attributes.THREADS, Long.toString(location.threads()));
      labels.add(new Label(location.name(), attributes));
    }
    return new ProcessLabels(rank, profile.attributes(), labels);
  }

  /** On every rank but the root: streams these labels and then the children's to the parent. */
  public static void send(Neighbours links, List<ProcessLabels> own) throws IOException {
    if (links.parent == null) {
      throw new IllegalStateException("the root has no parent");
    }
    Outbound out = new Outbound(links, links.parent, Phase.LABELS);
    for (ProcessLabels labels : own) {
      byte[] encoded = labels.encode();
      out.writeInt(encoded.length);
      out.write(encoded);
    }
    for (NeighbourLink child : links.children) {
      new Inbound(links, child, Phase.LABELS).copyRest(out);
    }
    out.finish();
  }

  /** On the root: passes these labels and then all others to the sink, one process at a time. */
  public static void receive(Neighbours links, List<ProcessLabels> own, Sink sink)
      throws IOException {
    for (ProcessLabels labels : own) {
      sink.accept(labels.encode(), labels.locations.size());
    }
    for (NeighbourLink child : links.children) {
      for (Inbound in = new Inbound(links, child, Phase.LABELS); in.hasMore(); ) {
        byte[] encoded = in.read(Frame.getInt(in.read(Integer.BYTES), 0));
        int locations;
        try {
          locations = decode(encoded).locations.size();
        } catch (IOException e) {
          throw child.damaged(String.valueOf(e.getMessage()));
        }
        sink.accept(encoded, locations);
        links.keepAlive();
      }
    }
  }

  byte[] encode() throws IOException {
    ProtoWriter out = new ProtoWriter().number(1, rank).attributes(2, attributes);
    for (Label label : locations) {
      out.message(3, new ProtoWriter().text(1, label.name).attributes(2, label.attributes));
    }
    return out.toBytes();
  }

  public static ProcessLabels decode(byte[] message) throws IOException {
    int rank = 0;
    Map<String, String> attributes = new TreeMap<>();
    List<Label> locations = new ArrayList<>();
    for (ProtoReader in = new ProtoReader(message); in.next(); ) {
      switch (in.field()) {
        case 1 -> rank = in.int32();
        case 2 -> in.attribute(attributes);
        case 3 -> locations.add(decodeLabel(in.message()));
        default -> throw in.unknownField();
      }
    }
    require(rank >= 0 && !locations.isEmpty(), "a process without a rank or a location");
    return new ProcessLabels(rank, attributes, locations);
  }

  private static Label decodeLabel(ProtoReader in) throws IOException {
    String name = "";
    Map<String, String> attributes = new TreeMap<>();
    while (in.next()) {
      switch (in.field()) {
        case 1 -> name = in.text();
        case 2 -> in.attribute(attributes);
        default -> throw in.unknownField();
      }
    }
    return new Label(name, attributes);
  }
}
