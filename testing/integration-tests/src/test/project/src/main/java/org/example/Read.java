package org.example;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

public class Read {
  public static void main(String[] args) throws IOException {
    try (CubeFile file = CubeFile.open(Path.of(args[0]))) {
      Metric visits = file.metric("visits").orElseThrow();
      for (CallPath path : file.callPaths()) {
        if (path.region().name().equals("step")) {
          System.out.printf("step: %.0f visits%n", Arrays.stream(file.exclusive(visits, path)).sum());
        }
      }
    }
  }
}
