package io.codaprof.internal.model.language;

import io.codaprof.internal.output.Table;
import java.io.IOException;

/** A model cannot be read, made or evaluated. The message is whole sentences for the user. */
public final class ModelException extends IOException {
  public ModelException(String message) {
    super(Table.plain(message));
  }

  /** The place is such as {@code cg.model, line 12}. */
  public ModelException(String place, String message) {
    this(place + ": " + message);
  }
}
