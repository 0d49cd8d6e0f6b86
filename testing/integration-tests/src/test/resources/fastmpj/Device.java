package xxdev;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

public class Device {
  public final int rank;
  public final int size;
  private final Map<String, Integer> counts = new HashMap<>();

  public Device(int rank, int size) {
    this.rank = rank;
    this.size = size;
  }

  public void send(String channel, int to, byte[] data, int offset, int count) {
    try {
      Path draft = Path.of("draft-" + rank);
      Files.write(draft, Arrays.copyOfRange(data, offset, offset + count));
      Files.move(draft, next(channel, rank, to));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public BooleanSupplier receive(String channel, int from, byte[] into, int offset) {
    Path message = next(channel, from, rank);
    return () -> {
      try {
        byte[] data = Files.readAllBytes(message);
        System.arraycopy(data, 0, into, offset, data.length);
        return true;
      } catch (IOException notYet) {
        return false;
      }
    };
  }

  private Path next(String channel, int from, int to) {
    String name = channel + "-" + from + "-" + to;
    return Path.of(name + "-" + counts.merge(name, 1, Integer::sum));
  }
}
