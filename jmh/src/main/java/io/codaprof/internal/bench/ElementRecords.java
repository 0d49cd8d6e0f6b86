package io.codaprof.internal.bench;

import io.codaprof.internal.systemtree.SystemTreeVisitor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The baseline: one record for each node, process and location, gathered and held at the root. */
final class ElementRecords implements HelloWorld.Tree {
  private record Definition(String name, int id, List<Definition> children) {}

  private final Map<String, Definition> nodes = new java.util.LinkedHashMap<>();

  /** What all ranks send, in block placement. */
  static byte[] gather(int ranks) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (int rank = 0; rank < ranks; rank++) {
      out.writeUTF(TreeScale.place(rank, ranks, false).get(1).name());
      out.writeUTF("MPI Rank " + rank);
      out.writeInt(rank);
      out.writeUTF("main");
    }
    return bytes.toByteArray();
  }

  ElementRecords(byte[] gathered) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(gathered));
    while (in.available() > 0) {
      Definition node =
          nodes.computeIfAbsent(
              in.readUTF(), name -> new Definition(name, nodes.size(), new ArrayList<>()));
      String name = in.readUTF();
      int rank = in.readInt();
      node.children()
          .add(new Definition(name, rank, List.of(new Definition(in.readUTF(), rank, List.of()))));
    }
  }

  @Override
  public void walk(SystemTreeVisitor visitor) throws IOException {
    visitor.enterNode("machine", "cluster");
    for (Definition node : nodes.values()) {
      visitor.enterNode("node", node.name());
      for (Definition process : node.children()) {
        visitor.process(process.id(), process.children().size(), process.children().get(0).id());
      }
      visitor.leaveNode();
    }
    visitor.leaveNode();
  }
}
