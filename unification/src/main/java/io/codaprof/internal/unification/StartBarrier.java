package io.codaprof.internal.unification;

import io.codaprof.internal.Version;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** The barrier that starts finalization, and the check that all ranks are set up alike. */
public final class StartBarrier {
  static final Reduction<StartBarrier> REDUCTION = new Comparison();

  private final int rank;
  private final String version;
  private final Map<String, String> settings;

  StartBarrier(int rank, String version, Map<String, String> settings) {
    this.rank = rank;
    this.version = version;
    this.settings = new TreeMap<>(settings);
  }

  /** Returns when all ranks have come, however long that takes, with equal settings. */
  public static void await(Neighbours links, Map<String, String> settings) throws IOException {
    links.greet();
    links.reduce(
        Phase.ARRIVAL, new StartBarrier(links.rank(), Version.NUMBER, settings), REDUCTION);
    links.broadcast(Phase.ARRIVAL, new byte[0]);
  }

  private String shown(String setting) {
    String value = settings.get(setting);
    return value == null ? "no value" : "'" + value + "'";
  }

  private static final class Comparison implements Reduction<StartBarrier> {
    @Override
    public byte[] encode(StartBarrier value) throws IOException {
      return new ProtoWriter()
          .number(1, value.rank)
          .text(2, value.version)
          .attributes(3, value.settings)
          .toBytes();
    }

    @Override
    public StartBarrier decode(byte[] message) throws IOException {
      int rank = 0;
      String version = "";
      Map<String, String> settings = new TreeMap<>();
      for (ProtoReader in = new ProtoReader(message); in.next(); ) {
        switch (in.field()) {
          case 1 -> rank = in.int32();
          case 2 -> version = in.text();
          case 3 -> in.attribute(settings);
          default -> throw in.unknownField();
        }
      }
      return new StartBarrier(rank, version, settings);
    }

    @Override
    public StartBarrier merge(StartBarrier lower, StartBarrier higher) throws Failure {
      if (!lower.version.equals(higher.version)) {
        throw Failure.mismatch(
            "the version of Coda", lower.rank, lower.version, higher.rank, higher.version);
      }
      TreeSet<String> names = new TreeSet<>(lower.settings.keySet());
      names.addAll(higher.settings.keySet());
      for (String name : names) {
        if (!lower.shown(name).equals(higher.shown(name))) {
          throw Failure.mismatch(
              name, lower.rank, lower.shown(name), higher.rank, higher.shown(name));
        }
      }
      return lower;
    }
  }
}
