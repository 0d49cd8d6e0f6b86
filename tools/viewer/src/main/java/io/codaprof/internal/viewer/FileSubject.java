package io.codaprof.internal.viewer;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.WithoutAgent;
import io.codaprof.internal.viewer.FileJson.PathInfo;
import io.codaprof.internal.viewer.FileJson.RegionInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes the subject for one file. */
final class FileSubject {
  private FileSubject() {}

  static Subject read(CubeFile file) throws IOException {
    MetricTree metrics = new MetricTree(file);
    String first = metrics.infos.isEmpty() ? "" : metrics.infos.get(0).name();
    if (!metrics.values.isEmpty()) {
      first = ReportMetrics.preferred(file).name();
    }
    Map<CodeRegion, Integer> regions = new LinkedHashMap<>();
    List<PathInfo> paths = new ArrayList<>();
    for (CallPath path : file.callPaths()) {
      paths.add(
          new PathInfo(
              path.parent().map(CallPath::id).orElse(FileJson.NO_PARENT),
              ids(path.children()),
              regions.computeIfAbsent(path.region(), unused -> regions.size()),
              FileJson.parameters(path),
              null));
    }
    SystemJson machine = SystemJson.of(file);
    Map<String, String> attributes = new LinkedHashMap<>(file.attributes());
    if (WithoutAgent.is(file)) {
      attributes.put(Attributes.AGENT, "false"); // Files of 0.1.0 do not state it.
    }
    FileJson model =
        new FileJson(
            FileJson.VERSION,
            Subject.title(file),
            attributes,
            first,
            metrics.infos,
            regions.keySet().stream().map(RegionInfo::of).toList(),
            paths,
            ids(file.roots()),
            machine.nodes(),
            machine.processes(),
            machine.locations(),
            new ArrayList<>(),
            new HashMap<>(),
            null);
    return new Subject(model, metrics.values, List.of(file));
  }

  private static List<Integer> ids(List<CallPath> paths) {
    return paths.stream().map(CallPath::id).toList();
  }
}
