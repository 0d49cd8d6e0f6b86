package io.codaprof.internal.mpj;

import io.codaprof.internal.Log;
import io.codaprof.internal.OwnThread;
import io.codaprof.internal.Shell;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.snapshot.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Saves one rank's snapshots, and says what to do with them. It never communicates. */
final class SnapshotSaver {
  /** Each rank of a JVM may have its own copy of this class, so they meet in a property. */
  private static final String SAID_PROPERTY = "io.codaprof.rescued.";

  private final Measurement measurement;
  private final Settings settings;
  private volatile boolean begun;
  private volatile boolean discarded;
  private volatile boolean failed;

  // Guarded by this, which is held while the disk is written.
  private @Nullable SnapshotDirectories shelter;
  private volatile boolean hasLast;

  SnapshotSaver(Measurement measurement) {
    this.measurement = measurement;
    this.settings = measurement.settings();
  }

  /** Saves a snapshot that later ones replace. It warns once of trouble. */
  void checkpoint(Snapshot.Reason reason, RankIdentity identity) {
    try {
      SnapshotDirectories.Place place = save(reason, identity, null);
      if (place != null && !place.detour().isEmpty() && isFirstInJvm("detour")) {
        Log.warn("checkpoints go to " + place.directory() + ", since " + place.detour() + ".");
      }
    } catch (IOException | RuntimeException | Error e) {
      if (isFirstInJvm("checkpoint")) {
        Log.warn(
            "rank "
                + identity.rank()
                + " could not save a checkpoint: "
                + describe(e)
                + ". The run goes on, and Coda keeps trying.");
      }
    }
  }

  /** Saves for a rank that will probably never finalize, although its JVM lives on. */
  void afterDesertion(String what, RankIdentity identity) {
    String fate = saveAndTell(Snapshot.Reason.CHECKPOINT, identity, null);
    if (fate != null) {
      Log.warn(what + " " + fate);
    }
  }

  /** Saves the last snapshot of a JVM that ends. One rank speaks for all that fared alike. */
  void atExit(String what, RankIdentity identity, @Nullable ProcessProfile frozen) {
    String fate = saveAndTell(Snapshot.Reason.EXIT, identity, frozen);
    if (fate != null && isFirstInJvm(fate)) {
      Log.error(what + " " + fate);
    }
  }

  /** Saves at the exit of a program that went on to use MPI after its profile was written. */
  void afterSecondInit(RankIdentity sequel) {
    String fate = saveAndTell(Snapshot.Reason.EXIT, sequel, null);
    if (fate != null && isFirstInJvm(fate)) {
      Log.warn("the profile ends at the first MPI.Finalize(). " + fate);
    }
  }

  /** Saves the last snapshot after a failed finalization, in bounded time. */
  void afterFailure(String failure, RankIdentity identity, @Nullable ProcessProfile frozen) {
    failed = true;
    AtomicReference<@Nullable String> fate = new AtomicReference<>(tooSlow());
    OwnThread.within(
        patience(),
        "coda-rescue",
        () -> fate.set(saveAndTell(Snapshot.Reason.FAILURE, identity, frozen)));
    String told = fate.get();
    Log.error(told == null ? failure : failure + " " + told);
  }

  /** Whether finalization has failed and no snapshot makes up for it yet. */
  boolean owesSnapshot() {
    return failed && !hasLast && !discarded;
  }

  /** Removes the snapshots for good, since the profile is written. */
  void discard() {
    discarded = true;
    // A save announces itself before it looks at the flag, so one of the two sees the other.
    if (begun) {
      OwnThread.within(patience(), "coda-clean-up", this::clear);
    }
  }

  /** How long a disk or a lock may hold the application up. */
  Duration patience() {
    return settings.get(Setting.TIMEOUT);
  }

  String tooSlow() {
    return "Saving the measurement took longer than "
        + settings.text(Setting.TIMEOUT)
        + ", so Coda gave up. Check the disk, or raise CODA_TIMEOUT.";
  }

  private synchronized void clear() {
    if (shelter != null) {
      shelter.clear();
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
          + (place.detour().isEmpty() ? "" : " elsewhere, since " + place.detour())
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
    if (shelter == null) {
      shelter =
          new SnapshotDirectories(Path.of(""), Path.of(System.getProperty("java.io.tmpdir", "")));
    }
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
            frozen == null ? measurement.freeze() : frozen);
    SnapshotDirectories.Place place = shelter.save(snapshot, identity.directory());
    hasLast = reason == Snapshot.Reason.EXIT || reason == Snapshot.Reason.FAILURE;
    return place;
  }

  static boolean isFirstInJvm(String topic) {
    String name = SAID_PROPERTY + Integer.toHexString(topic.hashCode());
    return System.getProperties().putIfAbsent(name, "true") == null;
  }

  private static String describe(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError) {
      return "the JVM ran out of memory; give it more with -Xmx";
    }
    return thrown instanceof IOException ? String.valueOf(thrown.getMessage()) : thrown.toString();
  }
}
