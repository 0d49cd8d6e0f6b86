package io.codaprof.internal.unification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.generated.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DefinitionsTest {
  private static final Reduction<Definitions> CODEC = Definitions.REDUCTION;

  @Property(seed = "1")
  void theResultDependsOnNeitherOrderNorGrouping(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<Definitions> parts = new ArrayList<>();
    for (int i = random.nextInt(9); i >= 0; i--) {
      parts.add(random(random));
    }
    Definitions inTurn = parts.get(0);
    for (Definitions part : parts.subList(1, parts.size())) {
      inTurn = inTurn.merge(part);
    }
    Collections.shuffle(parts, random);
    assertThat(CODEC.encode(Binomial.reduce(parts.size(), parts::get, CODEC)))
        .isEqualTo(CODEC.encode(inTurn));
  }

  @Property(seed = "2")
  void generatedClassesWriteTheSameBytes(@ForAll long seed) throws IOException {
    byte[] own = CODEC.encode(random(new Random(seed)));
    byte[] generated = Wire.Definitions.parseFrom(own).toByteArray();
    assertThat(generated).isEqualTo(own);
    assertThat(CODEC.encode(CODEC.decode(generated))).isEqualTo(own);
  }

  @Test
  void generatedClassesReadEveryField() throws IOException {
    CallPaths paths = new CallPaths();
    RegionDef region = new RegionDef("user", "f", "()V", "loop", "F.java", 3, 9, Map.of("k", "v"));
    paths.child(0, paths.define(region), List.of(new Parameter("n", "7", true)));
    ProcessProfile profile = profile(paths, MetricDef.TIME, 1);
    Wire.Definitions read =
        Wire.Definitions.parseFrom(CODEC.encode(new LocalValues(profile).describe(false)));
    Wire.Region f = read.getTree().getRegions(1);
    Wire.Metric time = read.getMetrics(0);
    Wire.Parameter n = read.getTree().getParameters(0);
    Wire.ProcessLabels labels = Wire.ProcessLabels.parseFrom(ProcessLabels.of(5, profile).encode());
    Wire.Arrival arrival =
        Wire.Arrival.parseFrom(
            StartBarrier.REDUCTION.encode(new StartBarrier(6, "1.2", Map.of("a", "b"))));
    assertThat(
            List.of(
                f.getParadigm(),
                f.getName(),
                f.getDescriptorText(),
                f.getRole(),
                f.getFile(),
                f.getAttributes(0).getKey(),
                f.getAttributes(0).getValue(),
                n.getKey(),
                n.getValue(),
                time.getName(),
                time.getDisplayName(),
                time.getUnit(),
                time.getRows(),
                labels.getLocations(0).getName(),
                labels.getLocations(0).getAttributes(0).getValue(),
                labels.getAttributes(0).getKey(),
                arrival.getVersion(),
                arrival.getSettings(0).getKey()))
        .map(text -> text.toStringUtf8())
        .containsExactly(
            "user f ()V loop F.java k v n 7 time Time sec \3 all sum cpus 1.2 a".split(" ", -1));
    assertThat(
            List.of(
                f.getBeginLine(),
                f.getEndLine(),
                n.getPath(),
                labels.getRank(),
                arrival.getRank(),
                read.getLocations()))
        .containsExactly(3, 9, 1, 5, 6, 1);
    assertThat(read.getTree().getDepthsList()).containsExactly(0, 1);
    assertThat(read.getTree().getRegionIdsList()).containsExactly(0, 1);
    assertThat(time.getKind()).isEqualTo(Wire.Metric.Kind.DOUBLE_SUM);
    assertThat(read.getThreads()).isEqualTo(4);
    assertThat(read.getTotals(1).getExclusiveSeconds()).isEqualTo(2);
    assertThat(n.getNumeric()).isTrue();
  }

  @Property(seed = "3", tries = 3000)
  void damagedBytesAreRefusedOrUsable(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] bytes = CODEC.encode(random(random));
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 4 : 256);
    byte[] damaged = random.nextInt(9) == 0 ? Arrays.copyOf(bytes, bytes.length / 2) : bytes;
    Definitions decoded;
    try {
      decoded = CODEC.decode(damaged);
    } catch (IOException refused) {
      assertThat(refused.getMessage()).isNotBlank();
      return;
    }
    assertThat(decoded.merge(decoded).tree().size()).isEqualTo(decoded.tree().size());
  }

  @Test
  void aMetricOfTwoKindsIsAnError() {
    MetricDef other = new MetricDef("time", "", "sec", "", MetricDef.Kind.DOUBLE_MAX);
    Definitions a = new LocalValues(profile(new CallPaths(), MetricDef.TIME, 0)).describe(false);
    Definitions b = new LocalValues(profile(new CallPaths(), other, 0)).describe(false);
    assertThatThrownBy(() -> a.merge(b)).hasMessageContainingAll("'time'", "DOUBLE_MAX");
  }

  @Test
  void anotherReleaseIsNamed() {
    StartBarrier own = new StartBarrier(0, "1.0", Map.of());
    assertThatThrownBy(
            () -> StartBarrier.REDUCTION.merge(own, new StartBarrier(4, "1.1", Map.of())))
        .hasMessageContaining("version of Coda: rank 0 has 1.0, rank 4 has 1.1");
  }

  static Definitions random(Random random) {
    CallPaths paths = new CallPaths();
    for (int i = random.nextInt(12); i > 0; i--) {
      RegionDef region =
          new RegionDef(
              pick(random, "user", "mpi"),
              pick(random, "a", "é", "\uD83D", "\uD83E", "?"),
              pick(random, "", "()V"),
              pick(random, "function", "loop", "barrier"),
              pick(random, "", "A.java", "B.java"),
              random.nextInt(3) - 1,
              random.nextInt(3) - 1,
              Map.of(pick(random, "k", "l"), pick(random, "", "v", "w")));
      List<Parameter> parameters =
          Collections.nCopies(random.nextInt(3), new Parameter("n", pick(random, "1", "2"), true));
      paths.child(random.nextInt(paths.size()), paths.define(region), parameters);
    }
    MetricDef metric =
        List.of(MetricDef.TIME, MetricDef.MAX_TIME, MetricDef.NUM_THREADS).get(random.nextInt(3));
    return new LocalValues(profile(paths, metric, random.nextInt(paths.size()))).describe(false);
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static ProcessProfile profile(CallPaths paths, MetricDef metric, int filledPath) {
    int[] all = new int[paths.size()];
    Arrays.setAll(all, path -> path);
    Column column = new Column(metric.kind(), all.length);
    column.setDouble(filledPath, 2);
    LocationValues values = new LocationValues(all, List.of(column));
    ProfileLocation location =
        new ProfileLocation("all", ProfileLocation.Kind.SUM, 4, Map.of(), values);
    return new ProcessProfile(List.of(metric), paths, List.of(location), Map.of("cpus", "2"));
  }
}
