package io.codaprof.e2e;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Gives each test a sandbox of its own, so that all can run side by side. */
@Execution(ExecutionMode.CONCURRENT)
abstract class EndToEnd {
  Sandbox sandbox;

  @BeforeEach
  void createSandbox(@TempDir Path directory) throws IOException {
    sandbox = new Sandbox(directory.toRealPath());
  }
}
