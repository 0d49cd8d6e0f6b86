package io.codaprof.internal.viewer;

import com.google.gson.Gson;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.viewer.SourceFolder.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a page offers besides values, as JSON.
 *
 * @param sources whether a folder of them was given
 * @param notes what an exported page holds and lacks, in sentences
 * @param files an exported page's sources, by the names that the regions give
 */
record PageContents(boolean sources, List<String> notes, Map<String, SourceFile> files) {
  private static final int SOURCE_LIMIT_MIB = 16;

  static PageContents served(Subject subject) {
    return new PageContents(subject.sources != null, List.of(), Map.of());
  }

  /** The metrics that were left out are given by the names that the page shows. */
  static PageContents exported(Subject subject, List<String> leftOut) {
    List<String> notes = new ArrayList<>();
    SourceFolder folder = subject.sources;
    Map<String, SourceFile> files = folder == null ? Map.of() : read(folder, notes);
    if (folder == null) {
      notes.add("The page holds no source code. Export with --source DIR to include it.");
    }
    if (subject.timeline.hasTrace()) {
      notes.add("The page leaves out the timeline. To see it, open the run with coda view.");
    }
    if (!leftOut.isEmpty()) {
      notes.add(
          "The page leaves out these metrics, since it holds at most %s MiB of values: %s. To see them, open the file with coda view."
              .formatted(Export.LIMIT_MIB, String.join(", ", leftOut)));
    }
    if (subject.model.attributes().getOrDefault(Attributes.COMMAND_LINE, "").contains(" ")) {
      notes.add("The page leaves out the program's arguments, which may hold passwords.");
    }
    return new PageContents(folder != null, notes, files);
  }

  private static Map<String, SourceFile> read(SourceFolder folder, List<String> notes) {
    Map<String, SourceFile> files = new TreeMap<>();
    List<String> refused = new ArrayList<>();
    long size = 0;
    int held = 0;
    for (String name : folder.names()) {
      SourceFile file = folder.read(name);
      String text = file.text();
      if (text != null && size + text.length() > SOURCE_LIMIT_MIB << 20) {
        file =
            SourceFile.refused(
                "%s did not fit the page's %s MiB of sources.".formatted(name, SOURCE_LIMIT_MIB));
      } else if (text != null) {
        size += text.length();
        held++;
      }
      if (file.text() == null && !file.absent()) {
        refused.add(name);
      }
      files.put(name, file);
    }
    notes.add(
        held == 0
            ? "The page holds no source code: --source gave none of the files that the profile names."
            : "The page holds source code, which anyone who gets it can read: %s of the %s files that the profile names, whole."
                .formatted(held, files.size()));
    if (!refused.isEmpty()) {
      notes.add(
          "The page leaves out %s. The tab Source says why.".formatted(String.join(", ", refused)));
    }
    return files;
  }

  String json() {
    return new Gson().toJson(this);
  }
}
