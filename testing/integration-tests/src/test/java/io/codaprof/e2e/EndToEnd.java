package io.codaprof.e2e;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a sandbox. */
abstract class EndToEnd {
  Sandbox sandbox;

  @BeforeEach
  void createSandbox(@TempDir Path directory) throws IOException {
    sandbox = new Sandbox(directory.toRealPath());
  }
}
