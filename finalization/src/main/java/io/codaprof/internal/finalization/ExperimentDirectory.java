package io.codaprof.internal.finalization;

import io.codaprof.internal.EarlierResult;
import io.codaprof.internal.FileModes;
import io.codaprof.internal.Pause;
import io.codaprof.internal.TemporaryFiles;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.snapshot.SnapshotStore;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Where the result of a run goes. Nothing in it is ever overwritten. */
public final class ExperimentDirectory {
  public static final String PROFILE = "profile.cubex";
  public static final String SETTINGS = "coda.cfg";
  public static final String FILTER = "coda-used.filter";

  public static final String EARLIER = "earlier-";

  /** The files that a run leaves when it finishes. */
  public static final List<String> RESULT = List.of(PROFILE, SETTINGS, FILTER);

  private static final String LOGS = "trace-";
  private static final String LOCK = ".coda-lock";
  private static final String ZONE_PROPERTY = "user.timezone";
  private static final long STALE_LOCK_NANOS = 10_000_000_000L;

  private final Path path;

  private ExperimentDirectory(Path path) {
    this.path = path.toAbsolutePath().normalize();
  }

  /**
   * Creates the directory, if need be, and checks that it can be written.
   *
   * @param name its path; if empty, a new one in the working directory, named by the time
   */
  public static ExperimentDirectory create(String name) throws IOException {
    try {
      Path path =
          name.isEmpty()
              ? createNew(Path.of(""), "coda-", System.currentTimeMillis())
              : Path.of(name);
      if (!Files.isDirectory(path)) {
        Files.createDirectories(path);
      }
      ExperimentDirectory directory = new ExperimentDirectory(path);
      Files.delete(
          Files.createFile(directory.path.resolve(".coda-" + TemporaryFiles.randomName())));
      return directory;
    } catch (IOException | InvalidPathException e) {
      throw new IOException(
          unwritable(
              name,
              e instanceof FileAlreadyExistsException ? "a file is in the way" : e.toString()),
          e);
    }
  }

  /** Says, without creating anything, why {@link #create} would fail. Null if it should not. */
  public static @Nullable String obstacle(String name) {
    try {
      Path existing = Path.of(name).toAbsolutePath();
      while (existing.getParent() != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
        existing = existing.getParent();
      }
      return Files.isDirectory(existing) && Files.isWritable(existing)
          ? null
          : unwritable(name, existing + " is not a writable directory");
    } catch (InvalidPathException e) {
      return unwritable(name, e.getReason());
    }
  }

  private static String unwritable(String name, String cause) {
    return "cannot write to "
        + (name.isEmpty() ? "the working directory" : "the experiment directory " + name)
        + " ("
        + cause
        + "). Set "
        + Setting.EXPERIMENT_DIRECTORY.variable()
        + " to a directory that you can write.";
  }

  /** The directory at this path, which is created if need be. */
  public static ExperimentDirectory at(Path path) throws IOException {
    return new ExperimentDirectory(Files.isDirectory(path) ? path : Files.createDirectories(path));
  }

  /**
   * Begins a run in a directory that may hold earlier ones: their profile moves aside, so that it
   * cannot pass for this run's. Any rank may call it. It leaves all other directories alone.
   *
   * @param runId empty if it is not known yet
   * @param nothingSaved whether snapshots and logs under that id must be those of an earlier job
   */
  public static void begin(String name, String runId, boolean nothingSaved) {
    try {
      Path path = Path.of(name);
      if (name.isEmpty() || !holdsRuns(path)) {
        return;
      }
      List<String> earlier = new ArrayList<>(RESULT);
      if (nothingSaved && !runId.isEmpty()) {
        earlier.addAll(List.of(SnapshotStore.DIRECTORY + "/" + runId, LOGS + runId));
      }
      if (!RunMarker.read(path).equals(Optional.of(runId))) {
        RunMarker.write(path, runId);
      }
      if (earlier.stream().anyMatch(each -> Files.exists(path.resolve(each)))) {
        ExperimentDirectory directory = new ExperimentDirectory(path);
        Path lock = directory.lock();
        try {
          directory.moveAside(earlier);
        } finally {
          Files.deleteIfExists(lock);
        }
      }
    } catch (IOException | InvalidPathException e) {
      // Writing the profile meets the same obstacle, and says so.
    }
  }

  private static boolean holdsRuns(Path path) {
    String[] names = path.toFile().list();
    for (String name : names == null ? new String[0] : names) {
      if (name.equals(PROFILE)
          || name.equals(SnapshotStore.DIRECTORY)
          || (name.startsWith(LOGS) && Files.isDirectory(path.resolve(name)))) {
        return true;
      }
    }
    return RunMarker.read(path).isPresent();
  }

  /** Whether a run that was given this id wrote its profile here. */
  public static boolean holdsProfileOf(Path path, String runId) {
    try {
      return Files.isRegularFile(path.resolve(PROFILE))
          && Files.readAllLines(path.resolve(SETTINGS))
              .contains(Setting.RUN_ID.variable() + "=" + runId);
    } catch (IOException none) {
      return false;
    }
  }

  /** A name that no other run has. */
  public static String newRunId() {
    return TemporaryFiles.randomName();
  }

  public Path path() {
    return path;
  }

  /** A free name for a profile that is not published yet. */
  public Path stagingFile() throws IOException {
    String name = "profile-" + TemporaryFiles.randomName();
    return EarlierResult.isRestricted(path)
        ? FileModes.createPrivateDirectory(path.resolve("." + name)).resolve(PROFILE)
        : path.resolve(name + ".cubex");
  }

  /** Removes a staged file, if it is still there, and the directory that has hidden it. */
  public void discard(Path staged) throws IOException {
    Files.deleteIfExists(staged);
    removeHidingDirectory(staged);
  }

  private void removeHidingDirectory(Path staged) {
    Path parent = staged.getParent();
    if (parent != null && path.equals(parent.getParent())) {
      parent.toFile().delete(); // Leaves one that still holds the profile.
    }
  }

  private void inheritMode(Path staged) throws IOException {
    FileModes.inherit(EarlierResult.profile(path), staged);
  }

  /** Makes a complete profile the directory's result, after moving an earlier one aside. */
  public Path publish(Path staged, Settings settings) throws IOException {
    inheritMode(staged);
    Path lock = lock();
    try {
      moveAside(RESULT);
      Files.writeString(path.resolve(SETTINGS), describe(settings), StandardOpenOption.CREATE_NEW);
      FileModes.inherit(staged, path.resolve(SETTINGS));
      if (!settings.get(Setting.FILTERING_FILE).isEmpty()) {
        byte[] filter = settings.selection().filter().bytes();
        Files.write(path.resolve(FILTER), filter, StandardOpenOption.CREATE_NEW);
        FileModes.inherit(staged, path.resolve(FILTER));
      }
      RunMarker.remove(path);
      return Files.move(staged, path.resolve(PROFILE));
    } finally {
      Files.deleteIfExists(lock);
      removeHidingDirectory(staged);
    }
  }

  /**
   * Makes a recovered profile the directory's result, after moving an earlier one aside.
   *
   * @param presentOneStays asked while no job can publish
   */
  public Optional<Path> publishUnless(BooleanSupplier presentOneStays, Path staged)
      throws IOException {
    inheritMode(staged);
    Path lock = lock();
    try {
      if (presentOneStays.getAsBoolean()) {
        return Optional.empty();
      }
      moveAside(RESULT);
      return Optional.of(Files.move(staged, path.resolve(PROFILE)));
    } finally {
      Files.deleteIfExists(lock);
    }
  }

  /** Creating a directory is atomic on every shared file system, where file locks often are not. */
  private Path lock() throws IOException {
    Path lock = path.resolve(LOCK);
    long start = System.nanoTime();
    while (System.nanoTime() - start < STALE_LOCK_NANOS) {
      try {
        return Files.createDirectory(lock);
      } catch (FileAlreadyExistsException heldByAnotherRun) {
        Pause.atMost(5_000_000);
      }
    }
    // Publishing takes milliseconds, so the holder was killed.
    return lock;
  }

  private void moveAside(List<String> names) throws IOException {
    Path aside = null;
    for (String name : names) {
      Path file = path.resolve(name);
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        if (aside == null) {
          long written = Files.getLastModifiedTime(file, LinkOption.NOFOLLOW_LINKS).toMillis();
          aside = createNew(path, EARLIER, written);
        }
        Files.createDirectories(aside.resolve(name).getParent());
        Files.move(file, aside.resolve(name));
      }
    }
  }

  private static String describe(Settings settings) {
    StringBuilder text = new StringBuilder("# Coda settings, format 1\n");
    for (Setting<?> setting : Setting.ALL) {
      String value = settings.text(setting).replace('\n', ' ');
      text.append(setting.variable()).append('=').append(value).append('\n');
    }
    return text.toString();
  }

  private static Path createNew(Path parent, String prefix, long millis) throws IOException {
    String name = prefix + stamp(millis);
    for (int attempt = 1; ; attempt++) {
      try {
        return Files.createDirectory(parent.resolve(attempt == 1 ? name : name + "-" + attempt));
      } catch (FileAlreadyExistsException taken) {
        // Another run began in the same second; try the next name.
      }
    }
  }

  /** Java settles on a zone when first asked, and sets a property. That is left to the program. */
  private static TimeZone localZone() {
    boolean unsettled = System.getProperty(ZONE_PROPERTY) == null;
    TimeZone zone = TimeZone.getDefault();
    if (unsettled && System.clearProperty(ZONE_PROPERTY) != null) {
      TimeZone.setDefault(null);
    }
    return zone;
  }

  private static String stamp(long millis) {
    Calendar time = new GregorianCalendar(localZone());
    time.setTimeInMillis(millis);
    int date =
        time.get(Calendar.YEAR) * 10_000
            + (time.get(Calendar.MONTH) + 1) * 100
            + time.get(Calendar.DAY_OF_MONTH);
    int clock =
        time.get(Calendar.HOUR_OF_DAY) * 10_000
            + time.get(Calendar.MINUTE) * 100
            + time.get(Calendar.SECOND);
    return date + "_" + Integer.toString(1_000_000 + clock).substring(1);
  }
}
