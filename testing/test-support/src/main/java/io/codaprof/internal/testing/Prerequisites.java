package io.codaprof.internal.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** Things outside the checkout that some tests need. */
public final class Prerequisites {
  private Prerequisites() {}

  /** The root of this checkout. */
  public static Path checkout() {
    return Path.of(System.getProperty("test.checkout", "..")).toAbsolutePath().normalize();
  }

  /**
   * Other people's CUBE files beside the checkout, such as {@code cube/files}. Skips without them.
   */
  public static Path shared(String relative) {
    Path path = checkout().resolveSibling("shared").resolve(relative);
    require(Files.exists(path), "this test needs ../shared/" + relative);
    return path;
  }

  /** Skips the test unless the condition holds; with {@code TEST_NO_SKIPS} set, fails it. */
  public static void require(boolean condition, String whatIsMissing) {
    if (System.getenv("TEST_NO_SKIPS") != null) {
      Assertions.assertTrue(condition, whatIsMissing);
    }
    Assumptions.assumeTrue(condition, whatIsMissing);
  }
}
