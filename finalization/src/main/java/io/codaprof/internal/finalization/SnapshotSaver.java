package io.codaprof.internal.finalization;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.OwnThread;
import io.codaprof.internal.Shell;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.snapshot.RankPosition;
import io.codaprof.internal.snapshot.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Saves one rank's snapshots, and says what to do with them. It never communicates. */
public final class SnapshotSaver {
  private final Supplier<ProcessProfile> freezer;
  private final Supplier<RankPosition> locator;
  private final Settings settings;
  private volatile boolean begun;
  private volatile boolean discarded;
  private volatile boolean failed;

  // Guarded by this, which is held while the disk is written.
  private @Nullable SnapshotDirectories directories;
  private volatile boolean hasLast;

  /** The suppliers give the profile so far and where the rank stands, on any thread. */
  public SnapshotSaver(
      Settings settings, Supplier<ProcessProfile> freezer, Supplier<RankPosition> locator) {
    this.locator = locator;
    this.settings = settings;
    this.freezer = freezer;
  }

  /** Saves a snapshot that later ones replace. It warns once of trouble, and says if it saved. */
  public boolean checkpoint(Snapshot.Reason reason, RankIdentity identity) {
    try {
      SnapshotDirectories.Place place = save(reason, identity, null);
      if (place != null
          && !place.whyElsewhere().isEmpty()
          && JvmShared.isFirst("checkpoints elsewhere")) {
        Log.warn(
            "checkpoints go to " + place.directory() + ", since " + place.whyElsewhere() + ".");
      }
      return place != null;
    } catch (IOException | RuntimeException | Error e) {
      if (JvmShared.isFirst("checkpoint failed")) {
        Log.warn(
            "rank "
                + identity.rank()
                + " could not save a checkpoint: "
                + describe(e)
                + ". The run goes on, and Coda keeps trying.");
      }
      return false;
    }
  }

  /** Saves for a rank that will probably never finalize, although its JVM lives on. */
  public void afterMainEnded(String what, RankIdentity identity) {
    String result = saveAndTell(Snapshot.Reason.CHECKPOINT, identity, null);
    if (result != null) {
      Log.warn(what + " " + result);
    }
  }

  /** Saves the last snapshot of a JVM that ends. One rank speaks for all that fared alike. */
  public void atExit(String what, RankIdentity identity, @Nullable ProcessProfile frozen) {
    String result = saveAndTell(Snapshot.Reason.EXIT, identity, frozen);
    if (result != null && JvmShared.isFirst(result)) {
      Log.error(what + " " + result);
    }
  }

  /** Saves at the exit of a program that went on to use MPI after its profile was written. */
  public void afterSecondInit(RankIdentity identity) {
    String result = saveAndTell(Snapshot.Reason.EXIT, identity, null);
    if (result != null && JvmShared.isFirst(result)) {
      Log.warn("the profile ends at the first MPI.Finalize(). " + result);
    }
  }

  /** Saves the last snapshot after a failed finalization, in bounded time. */
  public void afterFailure(String failure, RankIdentity identity, @Nullable ProcessProfile frozen) {
    failed = true;
    AtomicReference<@Nullable String> result = new AtomicReference<>(timeoutMessage());
    OwnThread.within(
        timeLimit(),
        "coda-snapshot",
        () -> result.set(saveAndTell(Snapshot.Reason.FAILURE, identity, frozen)));
    String told = result.get();
    Log.error(told == null ? failure : failure + " " + told);
  }

  /** Whether finalization has failed and no snapshot makes up for it yet. */
  public boolean needsSnapshot() {
    return failed && !hasLast && !discarded;
  }

  /** Removes the snapshots for good, since the profile is written. */
  public void discard() {
    discarded = true;
    // A save announces itself before it looks at the flag, so one of the two sees the other.
    if (begun) {
      OwnThread.within(timeLimit(), "coda-clean-up", this::clear);
    }
  }

  /** How long a disk or a lock may hold the application up. */
  public Duration timeLimit() {
    return settings.get(Setting.TIMEOUT);
  }

  /** The message for a save that has passed its time limit. */
  public String timeoutMessage() {
    return "Saving the measurement took longer than "
        + settings.text(Setting.TIMEOUT)
        + ", so Coda gave up. Check the disk, or raise CODA_TIMEOUT.";
  }

  private synchronized void clear() {
    if (directories != null) {
      directories.clear();
    }
  }

  /** The sentences that say what became of the measurement, or null if nothing was left to do. */
  private @Nullable String saveAndTell(
      Snapshot.Reason reason, RankIdentity identity, @Nullable ProcessProfile frozen) {
    try {
      SnapshotDirectories.Place place = save(reason, identity, frozen);
      if (place == null) {
        return null;
      }
      return "The measurement is saved"
          + (place.whyElsewhere().isEmpty() ? "" : " elsewhere, since " + place.whyElsewhere())
          + ". For a profile, run: coda recover "
          + Shell.word(place.directory().toString());
    } catch (IOException | RuntimeException | Error e) {
      return "The measurement could not be saved: " + describe(e) + ".";
    }
  }

  private synchronized SnapshotDirectories.@Nullable Place save(
      Snapshot.Reason reason, RankIdentity identity, @Nullable ProcessProfile frozen)
      throws IOException {
    begun = true;
    if (discarded || hasLast) {
      return null;
    }
    if (directories == null) {
      directories =
          new SnapshotDirectories(Path.of(""), Path.of(System.getProperty("java.io.tmpdir", "")));
    }
    RankPosition position = locator.get();
    Snapshot snapshot =
        new Snapshot(
            identity.runId(),
            identity.rank(),
            identity.ranks(),
            reason,
            System.currentTimeMillis(),
            settings.get(Setting.AGGREGATION),
            identity.fileAttributes(settings),
            identity.systemPath(settings),
            frozen == null ? freezer.get() : frozen,
            position);
    SnapshotDirectories.Place place = directories.save(snapshot, identity.directory());
    RunMarker.name(place.directory(), identity.runId());
    hasLast = reason == Snapshot.Reason.EXIT || reason == Snapshot.Reason.FAILURE;
    return place;
  }

  private static String describe(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError) {
      return "the JVM ran out of memory; give it more with -Xmx";
    }
    return thrown instanceof IOException ? String.valueOf(thrown.getMessage()) : thrown.toString();
  }
}
