package io.codaprof.internal.predict.machine;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the description of a machine. docs/prediction.md describes the format. */
public final class MachineFile {
  public static final int FORMAT = 1;

  private static final String REGIONS = "processors.regions.";
  private static final List<String> KEYS =
      List.of(
          "format",
          "name",
          "overhead",
          "eager_limit",
          "nodes",
          "ranks_per_node",
          "cores_per_rank",
          "placement",
          "processors.speed",
          "network.topology",
          "network.latency",
          "network.bandwidth",
          "network.dimensions",
          "network.arity",
          "network.levels",
          "network.uplinks",
          "network.routing",
          "network.packet_size",
          "node.latency",
          "node.bandwidth");

  private MachineFile() {}

  /** Throws a {@link MachineException} for any mistake in the file. */
  public static Machine read(Path file) throws IOException {
    return read(file, new MachineEntries(file));
  }

  /** A machine, and the entries of its file on one line. */
  public record Described(Machine machine, String text) {}

  public static Described readDescribed(Path file) throws IOException {
    MachineEntries entries = new MachineEntries(file);
    List<String> pairs =
        entries.keys().stream().map(key -> key + " = " + entries.value(key, "")).toList();
    return new Described(read(file, entries), String.join("; ", pairs));
  }

  private static Machine read(Path file, MachineEntries entries) throws IOException {
    checkFormat(entries);
    List<Processors.Rule> rules = new ArrayList<>();
    for (String key : entries.keys()) {
      if (key.startsWith(REGIONS)) {
        double speed = entries.quantity(key, Quantity.FACTOR, 1);
        rules.add(new Processors.Rule(key.substring(REGIONS.length()), speed, entries.place(key)));
      } else if (key.startsWith("processors.region") || key.startsWith("region")) {
        throw entries.error(key, "put a region's speed under [processors.regions]: \"solve\" = 2.");
      } else if (!KEYS.contains(key)) {
        throw entries.unknown(key, KEYS);
      }
    }
    String stem = String.valueOf(file.getFileName()).replaceFirst("\\.toml$", "");
    String name = entries.value("name", "").toString().strip();
    return new Machine(
        name.isEmpty() ? stem : name,
        new Processors(entries.quantity("processors.speed", Quantity.FACTOR, 1), rules),
        entries.quantity("overhead", Quantity.TIME, 0),
        eagerLimit(entries),
        new Interconnect(entries),
        entries.count("cores_per_rank", 1, 1 << 20, 1));
  }

  private static void checkFormat(MachineEntries entries) throws MachineException {
    if (!entries.has("format")) {
      throw entries.error("format", "the format is missing. Begin the file with format = 1.");
    }
    double format = Quantity.FACTOR.parse(entries.value("format", ""));
    if (format >= FORMAT + 1) {
      throw entries.error(
          "format",
          "format %s is newer than this Coda, which reads format %s. Use a newer Coda."
              .formatted(entries.value("format", ""), FORMAT));
    } else if (format != FORMAT) {
      throw entries.invalid("format", "format = " + FORMAT);
    }
  }

  private static long eagerLimit(MachineEntries entries) throws MachineException {
    String typed = entries.value("eager_limit", "128 KiB").toString().strip();
    if (typed.equalsIgnoreCase("none")) {
      return -1;
    } else if (typed.equalsIgnoreCase("unlimited")) {
      return Long.MAX_VALUE;
    }
    double bytes = Quantity.SIZE.parse(typed);
    if (Double.isNaN(bytes)) {
      throw entries.invalid(
          "eager_limit",
          Quantity.SIZE.expected + ", \"none\" if no message is eager or \"unlimited\" if all are");
    }
    return Math.round(bytes);
  }
}
