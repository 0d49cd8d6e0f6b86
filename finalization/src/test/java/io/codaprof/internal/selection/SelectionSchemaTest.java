package io.codaprof.internal.selection;

import static com.google.protobuf.ByteString.copyFromUtf8;
import static org.assertj.core.api.Assertions.assertThat;

import coda.selection.Selection;
import com.google.protobuf.ByteString;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.snapshot.ProfileCodec;
import io.codaprof.internal.testing.SchemaFields;
import io.codaprof.internal.unification.InProcessNetwork;
import io.codaprof.internal.unification.Neighbours;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Checks the hand-written codecs against protoc's classes for selection.proto, both ways. */
class SelectionSchemaTest {
  private static final Selection.Extents EXTENTS =
      Selection.Extents.newBuilder()
          .setProcesses(7)
          .setSeconds(12.5)
          .addRegions(
              Selection.Extent.newBuilder()
                  .setParadigm(copyFromUtf8("user"))
                  .setName(copyFromUtf8("löse"))
                  .setDescriptorText(copyFromUtf8("()V"))
                  .setLeast(0.25)
                  .setMost(3.5))
          .build();

  @Test
  void theSamplesUseEveryField() throws Exception {
    assertThat(SchemaFields.unset(Selection.class, EXTENTS, remainders())).isEmpty();
  }

  @Test
  void extents() throws IOException {
    RegionTimeRanges own =
        new RegionTimeRanges(
            7,
            12.5,
            new TreeMap<>(
                Map.of(
                    new RegionDef.Key("user", "löse", "()V"),
                    new RegionTimeRanges.Extent(0.25, 3.5))));
    RegionTimeRanges.Codec codec = new RegionTimeRanges.Codec();
    assertThat(Selection.Extents.parseFrom(codec.encode(own))).isEqualTo(EXTENTS);
    assertThat(codec.decode(EXTENTS.toByteArray())).isEqualTo(own);
  }

  @Test
  void sumsOfTheProcessesThatAreNotKept() throws IOException {
    Neighbours alone = new Neighbours(new InProcessNetwork(1).transport(0), Duration.ofMinutes(1));
    Remainders codec = new Remainders(alone, 4);

    SortedMap<Integer, Remainder> own = codec.decode(remainders().toByteArray());

    assertThat(own).containsOnlyKeys(3);
    assertThat(own.get(3).holder).isEqualTo(5);
    var process = own.get(3).process(Map.of());
    assertThat(process.rank()).isEqualTo(200);
    assertThat(process.profile().attributes())
        .containsEntry("Coda::processes", "70")
        .containsEntry("Coda::jvm.count", "70")
        .containsEntry("Coda::ranks", "200-201");
    assertThat(Selection.Remainders.parseFrom(codec.encode(own))).isEqualTo(remainders());
  }

  private static Selection.Remainders remainders() throws IOException {
    Column time = new Column(MetricDef.TIME.kind(), 1);
    time.setDouble(0, 2.5);
    LocationValues values = new LocationValues(new int[] {CallPaths.ROOT}, List.of(time));
    ProfileLocation all =
        new ProfileLocation("sum: 9 threads", ProfileLocation.Kind.SUM, 9, Map.of(), values);
    ProcessProfile sum =
        new ProcessProfile(List.of(MetricDef.TIME), new CallPaths(), List.of(all), Map.of());
    return Selection.Remainders.newBuilder()
        .addSums(
            Selection.Remainder.newBuilder()
                .setCluster(3)
                .setHolder(5)
                .setProcesses(70)
                .addSampling(
                    Selection.Fact.newBuilder()
                        .setKey(copyFromUtf8("Coda::jvm.count"))
                        .setValue(copyFromUtf8("70")))
                .addAllLowestRanks(List.of(200, 201))
                .setProfile(ByteString.copyFrom(ProfileCodec.encode(sum))))
        .build();
  }
}
