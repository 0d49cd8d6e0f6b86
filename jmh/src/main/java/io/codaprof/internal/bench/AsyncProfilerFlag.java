package io.codaprof.internal.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The JVM flag that starts async-profiler, the peer that Coda's cost is compared with. */
final class AsyncProfilerFlag {
  private AsyncProfilerFlag() {}

  /** Unpacks the library into the directory, which also gets its output. */
  static String of(Path scratch, String options) throws IOException {
    String platform =
        System.getProperty("os.name").startsWith("Mac")
            ? "macos"
            : System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
    Path library = scratch.resolve("libasyncProfiler.so");
    if (!Files.exists(library)) {
      try (InputStream in =
          AsyncProfilerFlag.class.getResourceAsStream("/" + platform + "/libasyncProfiler.so")) {
        Files.copy(in, library);
      }
    }
    return "-agentpath:%s=start,quiet,%s,file=%s"
        .formatted(library, options, scratch.resolve("async-profiler.collapsed"));
  }
}
