package io.codaprof.internal.viewer;

import io.codaprof.internal.viewer.FileWatch.Change;
import java.io.IOException;
import java.util.Optional;

/**
 * The subject that is served, which is read again when its files have changed. A page names the
 * reading that it began with, and gets no values of another.
 */
final class Readings {
  record Reading(String id, Subject subject) {}

  private static final Change SUPERSEDED =
      new Change(
          "A newer file was opened in another tab. The numbers below are the old ones, and no more can load.",
          true,
          true);

  private final Server.Opener opener;
  private volatile Reading current;
  private volatile String failure = "";
  private int count = 1;

  Readings(Subject first, Server.Opener opener) {
    this.opener = opener;
    current = new Reading("1", first);
    first.prepare();
  }

  Reading current() {
    return current;
  }

  /** For a page that begins. It gets the old reading if that is sound and the new file is not. */
  synchronized Reading newest() throws IOException {
    Subject old = current.subject();
    Change change = old.watch.change().orElse(null);
    if (change == null || !change.offered()) {
      return current;
    }
    Subject fresh;
    try {
      fresh = opener.open();
    } catch (IOException e) {
      if (change.frozen()) {
        throw e;
      }
      failure = " The new one could not be opened: " + e.getMessage();
      return current;
    }
    failure = "";
    current = new Reading(Integer.toString(++count), fresh);
    fresh.prepare();
    old.closeFiles();
    return current;
  }

  /** Why values that were just read for this reading must not be shown, if so. */
  Optional<Change> refusal(String id) {
    Reading now = current;
    return now.id().equals(id) ? now.subject().watch.overwrite() : Optional.of(SUPERSEDED);
  }

  Optional<Change> change(String id) {
    return refusal(id)
        .or(() -> current.subject().watch.change())
        .map(found -> new Change(found.text() + failure, found.frozen(), found.offered()));
  }
}
