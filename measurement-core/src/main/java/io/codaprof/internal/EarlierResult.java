package io.codaprof.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The latest result in an experiment directory, whose permissions hold for the next run's too. */
public final class EarlierResult {
  private static final String PROFILE = "profile.cubex";

  private EarlierResult() {}

  /** The profile, or the latest that was moved aside. It need not exist. */
  public static Path profile(Path experiment) {
    File latest = experiment.resolve(PROFILE).toFile();
    File[] entries = latest.exists() ? null : experiment.toFile().listFiles();
    for (File entry : entries == null ? new File[0] : entries) {
      File aside = new File(entry, PROFILE);
      if (entry.getName().startsWith("earlier-") && aside.lastModified() > latest.lastModified()) {
        latest = aside;
      }
    }
    return latest.toPath();
  }

  /** Whether somebody may not read the latest profile. */
  public static boolean isRestricted(Path experiment) throws IOException {
    return FileModes.isRestricted(profile(experiment));
  }

  /** Creates a folder for what stands in for a profile, private if the latest one is restricted. */
  public static Path createFolder(Path experiment, Path folder) throws IOException {
    if (!Files.isDirectory(folder) && isRestricted(experiment)) {
      Files.createDirectories(folder.getParent());
      FileModes.createPrivateDirectoryIfAbsent(folder);
    }
    return Files.createDirectories(folder);
  }
}
