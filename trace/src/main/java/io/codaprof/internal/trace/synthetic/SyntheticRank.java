package io.codaprof.internal.trace.synthetic;

import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.LogWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What the threads of a made-up rank share. */
final class SyntheticRank {
  final Header header;
  final LogWriter log;
  final List<SyntheticThread> threads = new ArrayList<>();
  final Map<List<Integer>, Integer> groups = new HashMap<>();

  /** By id: the events that end a request, and the call path below which a task runs. */
  final Map<Long, Consumer<SyntheticThread>> requests = new HashMap<>();

  final Map<Long, Integer> tasks = new HashMap<>();
  long lastId;
  long offset;
  double drift;
  boolean measured;
  boolean crashed;

  SyntheticRank(Path experimentDirectory, Header header) throws IOException {
    this.header = header;
    log = new LogWriter(experimentDirectory, header, Long.MAX_VALUE);
  }

  /** What the rank's clock shows at this true time. */
  long local(long time) {
    return time + offset + (long) (drift * time);
  }

  void finish() throws IOException {
    long last = threads.stream().mapToLong(SyntheticThread::now).max().orElse(0);
    if (measured) {
      log.clock(local(0), -local(0));
      log.clock(local(last), last - local(last));
    }
    if (crashed) {
      threads.forEach(SyntheticThread::writer);
      log.flush(local(last));
      log.abandon();
    } else {
      threads.forEach(SyntheticThread::end);
      log.end(local(last));
    }
  }
}
