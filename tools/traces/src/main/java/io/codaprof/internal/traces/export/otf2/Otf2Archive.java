package io.codaprof.internal.traces.export.otf2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.codaprof.internal.Version;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;

/** An archive as it is written. Its events take bounded memory, and one file is open at a time. */
public final class Otf2Archive {
  static final String ANCHOR = "traces.otf2";
  static final String DEFINITIONS = "traces.def";
  static final String LOCATIONS = "traces";

  /** The least that readers take. They hold a chunk for each location. */
  static final int EVENT_CHUNK = 256 << 10;

  private static final int DEFINITION_CHUNK = 4 << 20;
  private static final int MOST_PENDING = 8 << 20;
  private static final String CREATOR = "Coda ";

  /** Where the anchor's texts begin: the machine's name, which is empty here, then the creator. */
  private static final int TEXTS_OFFSET = 46;

  private record ThreadLocation(long id, String name, int process, Otf2Events events) {}

  private final Path directory;
  private final Otf2Definitions definitions = new Otf2Definitions();
  private final List<ThreadLocation> threads = new ArrayList<>();
  private long pending;
  private long latest;

  /** The directory exists, and holds no archive. */
  public Otf2Archive(Path directory) throws IOException {
    this.directory = directory;
    Files.createDirectory(directory.resolve(LOCATIONS));
  }

  public Otf2Definitions definitions() {
    return definitions;
  }

  /** Score-P's numbering, in which the first thread of a process has the process's id. */
  public static long location(int process, int thread) {
    return (long) thread << Integer.SIZE | process;
  }

  /** Adds a thread, whose number counts from 0 within its process. */
  public Otf2Events thread(int process, int number, String name) {
    long id = location(process, number);
    Otf2Events events = new Otf2Events(new ChunkedFile(fileOf(id, ".evt"), EVENT_CHUNK), this::add);
    threads.add(new ThreadLocation(id, name, process, events));
    return events;
  }

  /** Ends all files. The moment is that of time 0, and properties are named like {@code A::B}. */
  public void finish(long epochNanos, String description, Map<String, String> properties)
      throws IOException {
    for (ThreadLocation thread : threads) {
      ChunkedFile events = thread.events().file;
      events.finish();
      new ChunkedFile(fileOf(thread.id(), ".def"), DEFINITION_CHUNK).finish();
      definitions.thread(thread.id(), thread.name(), events.events(), thread.process());
    }
    ChunkedFile global = new ChunkedFile(directory.resolve(DEFINITIONS), DEFINITION_CHUNK);
    long count = definitions.writeTo(global, latest, epochNanos);

    Otf2Bytes anchor = new Otf2Bytes().fixed(ChunkedFile.HEAD, 2).text("OTF2");
    anchor.oneByte(3).oneByte(2); // The formats of this file and of the others.
    anchor.oneByte(3).oneByte(0).oneByte(2); // The version of OTF2.
    anchor.fixed(EVENT_CHUNK, Long.BYTES).fixed(DEFINITION_CHUNK, Long.BYTES);
    anchor.oneByte(1).oneByte(1); // Plain files, not compressed.
    anchor.fixed(threads.size(), Long.BYTES).fixed(count, Long.BYTES);
    anchor.text("").text(CREATOR + Version.NUMBER).text(description);
    anchor.fixed(properties.size(), Integer.BYTES);
    new TreeMap<>(properties).forEach((name, value) -> anchor.text(name).text(value));
    anchor.fixed(ThreadLocalRandom.current().nextLong(), Long.BYTES); // The archive's id.
    anchor.fixed(0, Integer.BYTES).fixed(0, Integer.BYTES); // No snapshots, no thumbnails.
    anchor.fixed(ChunkedFile.TAIL, 2).oneByte(0);
    try (FileChannel file = FileChannel.open(directory.resolve(ANCHOR), CREATE_NEW, WRITE)) {
      ChunkedFile.write(file, anchor.contents(), 0);
    }
  }

  /** Whether this class, in any release, wrote the anchor file. */
  static boolean isOwn(Path anchor) throws IOException {
    try (InputStream in = Files.newInputStream(anchor)) {
      String start = new String(in.readNBytes(TEXTS_OFFSET + 1 + CREATOR.length()), ISO_8859_1);
      return start.startsWith("OTF2", 2) && start.startsWith("\0" + CREATOR, TEXTS_OFFSET);
    }
  }

  private void add(ChunkedFile file, long time, Otf2Bytes record) throws IOException {
    pending -= file.pendingBytes();
    file.addEvent(time, record);
    pending += file.pendingBytes();
    latest = Math.max(latest, time);
    if (pending > MOST_PENDING) {
      for (ThreadLocation thread : threads) {
        thread.events().file.flush();
      }
      pending = 0;
    }
  }

  private Path fileOf(long location, String suffix) {
    return directory.resolve(LOCATIONS).resolve(location + suffix);
  }
}
