package io.codaprof.internal.reader;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.analysis.Tuple;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.MetricDef;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoundTripTest {
  @Property(tries = 40, seed = "4")
  void readsWhatTheWriterWrote(@ForAll long seed, @ForAll boolean compress, @ForAll boolean gzip)
      throws IOException {
    RandomProfile profile = new RandomProfile(seed, compress);
    Path file = profile.write(Files.createTempFile("round-trip", ".cubex"));
    if (gzip) {
      Files.write(file, RandomProfile.gzip(Files.readAllBytes(file)));
    }
    try (CubeFile cube = CubeFile.open(file)) {
      checkRows(cube, profile);
      assertThat(cube.roots().get(0).region().name()).isEqualTo("A.<init> & é");
      assertThat(cube.locations().get(0).rank()).isEqualTo(profile.width - 1);
      assertThat(cube.locations().get(0).threads()).isEqualTo(7);
      assertThat(cube.groups().get(0).rank()).isEqualTo(3);
      assertThat(cube.metrics().stream().filter(metric -> RowAccess.isEmpty(cube, metric)))
          .extracting(Metric::name)
          .containsExactly("empty");
    } finally {
      Files.delete(file);
    }
  }

  private static void checkRows(CubeFile cube, RandomProfile profile) throws IOException {
    Metric time = cube.metric("time").orElseThrow();
    double[][] swept = new double[profile.parents.length][profile.width];
    RowAccess.sweep(cube, time, Progress.NONE, (path, row) -> swept[path.id()] = row.clone());
    assertThat(swept).isDeepEqualTo(profile.time);
    StringBuilder visits = new StringBuilder("cnode,location,value\n");
    for (CallPath path : cube.callPaths()) {
      double[] own = profile.time[path.id()];
      assertThat(cube.exclusive(time, path)).containsExactly(own);
      assertThat(cube.inclusive(time, path)).containsExactly(profile.inclusiveTime(path.id()));
      int from = own.length / 3;
      assertThat(RowAccess.exclusive(cube, time, path, from, own.length - from))
          .isEqualTo(Arrays.copyOfRange(own, from, own.length - from));
      assertThat(cube.exclusive(cube.metric("min").orElseThrow(), path))
          .isEqualTo(Arrays.stream(own).map(t -> t == 0 ? Double.NaN : t).toArray());
      List<Tuple> tuples = cube.tuples(cube.metric("stats").orElseThrow(), path);
      for (int i = 0; i < own.length; i++) {
        assertThat(tuples.get(i)).isEqualTo(profile.tuple(path.id(), i));
        visits.append(
            path.id() + "," + i + "," + Long.toUnsignedString(profile.visits[path.id()][i]) + "\n");
      }
    }
    assertThat(RandomProfile.dump(cube, "visits")).isEqualTo(visits.toString());
  }

  @Test
  void threadsReadAtOnceAndAnInterruptClosesNothing(@TempDir Path directory) throws Exception {
    RandomProfile profile = new RandomProfile(1, false);
    try (CubeFile cube = CubeFile.open(profile.write(directory.resolve("a.cubex")))) {
      List<FutureTask<Void>> tasks = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        tasks.add(
            new FutureTask<>(
                () -> {
                  Thread.currentThread().interrupt();
                  checkRows(cube, profile);
                  return null;
                }));
        new Thread(tasks.get(i)).start();
      }
      for (var task : tasks) {
        task.get();
      }
      checkRows(cube, profile);
    }
  }

  @Test
  void roundingNoiseIsZeroButSmallAndNegativeValuesStay() {
    RealRow callees = row(0.1 + 0.2, 1, 2);
    callees.subtractFrom(row(0.3, 1 + 1e-12, 1), 2);
    double[] own = new double[3];
    callees.copyTo(own);
    assertThat(own).containsExactly(0, 1 + 1e-12 - 1, -1);
  }

  private static RealRow row(double... values) {
    ByteBuffer bytes = ByteBuffer.allocate(values.length * Double.BYTES);
    bytes.asDoubleBuffer().put(values);
    RealRow row = new RealRow(MetricDef.Kind.DOUBLE_SUM, values.length);
    row.load(bytes);
    return row;
  }
}
