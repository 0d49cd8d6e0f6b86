import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;

/** Sleeps and I/O between bursts of work, so that a sampler's signals arrive all around them. */
public class Signals {
  static volatile double sink;

  static void work() {
    for (int i = 0; i < 300_000; i++) sink += Math.sqrt(i);
  }

  public static void main(String[] args) throws Exception {
    Pipe pipe = Pipe.open();
    Thread writer = new Thread(() -> {
      try (var out = pipe.sink()) {
        for (int i = 0; i < 50; i++) {
          work();
          ByteBuffer block = ByteBuffer.allocate(100_000);
          while (block.hasRemaining()) out.write(block);
        }
      } catch (java.io.IOException e) {
        System.out.println(e);
      }
    });
    writer.start();
    long bytes = 0;
    try (var in = pipe.source()) {
      for (int read = 0; read >= 0; read = in.read(ByteBuffer.allocate(30_000))) bytes += read;
    }
    writer.join();
    System.out.println("read " + bytes);

    int early = 0;
    try (Selector selector = Selector.open()) {
      for (int i = 0; i < 20; i++) {
        work();
        long start = System.nanoTime();
        Thread.sleep(2);
        selector.select(3);
        if (System.nanoTime() - start < 4_000_000) early++;
      }
    }
    System.out.println("woke early " + early + " times, interrupted " + Thread.interrupted());
  }
}
