package io.codaprof.internal.systemtree;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The bytes are damaged, or are not a system tree in a version that this build reads. */
public final class MalformedSystemTreeException extends IOException {
  MalformedSystemTreeException(String reason) {
    this(reason, null);
  }

  MalformedSystemTreeException(String reason, @Nullable Throwable cause) {
    super("Cannot read the system tree: " + reason, cause);
  }
}
