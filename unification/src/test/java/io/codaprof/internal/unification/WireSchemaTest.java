package io.codaprof.internal.unification;

import static com.google.protobuf.ByteString.copyFromUtf8;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.testing.SchemaFields;
import io.codaprof.internal.unification.generated.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks the hand-written codecs against protoc's classes for wire.proto, in both directions. */
class WireSchemaTest {
  private static final Wire.Attribute ATTRIBUTE =
      Wire.Attribute.newBuilder().setKey(copyFromUtf8("k")).setValue(copyFromUtf8("ü")).build();
  private static final Map<String, String> ATTRIBUTES = Map.of("k", "ü");

  private static final Wire.Arrival ARRIVAL =
      Wire.Arrival.newBuilder()
          .setRank(6)
          .setVersion(copyFromUtf8("1.2"))
          .addSettings(ATTRIBUTE)
          .build();

  private static final Wire.Metric METRIC =
      Wire.Metric.newBuilder()
          .setName(copyFromUtf8("load"))
          .setDisplayName(copyFromUtf8("Load"))
          .setUnit(copyFromUtf8("sec"))
          .setDescription(copyFromUtf8("Told"))
          .setKind(Wire.Metric.Kind.DOUBLE_MAX)
          .build();

  private static final Wire.Definitions DEFINITIONS =
      Wire.Definitions.newBuilder()
          .setTree(
              Wire.CallTree.newBuilder()
                  .addRegions(region("a"))
                  .addRegions(region("b"))
                  .addAllDepths(List.of(0, 1, 2))
                  .addAllRegionIds(List.of(0, 1, 1))
                  .addParameters(
                      Wire.Parameter.newBuilder()
                          .setPath(2)
                          .setKey(copyFromUtf8("n"))
                          .setValue(copyFromUtf8("7"))
                          .setNumeric(true)))
          .addMetrics(METRIC.toBuilder().setRows(ByteString.copyFrom(new byte[] {0b110})))
          .setLocations(3)
          .setThreads(1L << 33)
          .addTotals(Wire.RegionTotals.getDefaultInstance())
          .addTotals(Wire.RegionTotals.newBuilder().setExclusiveSeconds(2.5).setVisits(1L << 34))
          .build();

  private static final Wire.ProcessLabels LABELS =
      Wire.ProcessLabels.newBuilder()
          .setRank(5)
          .addAttributes(ATTRIBUTE)
          .addLocations(
              Wire.Label.newBuilder().setName(copyFromUtf8("main")).addAttributes(ATTRIBUTE))
          .build();

  private static final Wire.Parcels PARCELS =
      Wire.Parcels.newBuilder()
          .addParcels(Wire.Parcel.newBuilder().setRank(4).setContent(copyFromUtf8("sum")))
          .build();

  private static final Wire.CallPath CALL_PATH =
      Wire.CallPath.newBuilder()
          .setParent(1)
          .setRegion(2)
          .addParameters(
              Wire.CallPath.Parameter.newBuilder()
                  .setKey(copyFromUtf8("n"))
                  .setValue(copyFromUtf8("7"))
                  .setNumeric(true))
          .build();

  @Test
  void theSamplesUseEveryField() throws ReflectiveOperationException {
    assertThat(SchemaFields.unset(Wire.class, ARRIVAL, DEFINITIONS, LABELS, PARCELS, CALL_PATH))
        .isEmpty();
  }

  @Test
  void aFieldThatNoSampleUsesIsFound() throws ReflectiveOperationException {
    Wire.Arrival lacking = ARRIVAL.toBuilder().clearVersion().build();
    assertThat(SchemaFields.unset(Wire.class, lacking, DEFINITIONS, LABELS, PARCELS, CALL_PATH))
        .containsExactly(Wire.Arrival.class.getName() + ".version");
  }

  @Test
  void aCodecThatSwapsOrAddsAFieldIsFound() throws IOException {
    byte[] swapped = new ProtoWriter().text(2, "k").text(1, "ü").toBytes();
    byte[] longer = new ProtoWriter().text(1, "k").text(2, "ü").number(9, 1).toBytes();
    assertThat(Wire.Attribute.parseFrom(swapped)).isNotEqualTo(ATTRIBUTE);
    assertThat(Wire.Attribute.parseFrom(longer)).isNotEqualTo(ATTRIBUTE);
  }

  @Test
  void arrival() throws IOException {
    StartBarrier own = new StartBarrier(6, "1.2", ATTRIBUTES);
    assertThat(Wire.Arrival.parseFrom(StartBarrier.REDUCTION.encode(own))).isEqualTo(ARRIVAL);
    assertThat(StartBarrier.REDUCTION.decode(ARRIVAL.toByteArray()))
        .usingRecursiveComparison()
        .isEqualTo(own);
  }

  @Test
  void definitions() throws IOException {
    Definitions own = Definitions.REDUCTION.decode(DEFINITIONS.toByteArray());

    assertThat(own.tree().regions().get(1))
        .isEqualTo(new RegionDef("user", "b", "()V", "loop", "F.java", -1, 9, ATTRIBUTES));
    assertThat(List.of(own.tree().size(), own.tree().parent(2), own.tree().regionId(2)))
        .containsExactly(3, 1, 1);
    assertThat(own.tree().parameters(2)).containsExactly(new Parameter("n", "7", true));
    assertThat(own.metrics())
        .containsExactly(new MetricDef("load", "Load", "sec", "Told", MetricDef.Kind.DOUBLE_MAX));
    assertThat(own.rows[0].stream()).containsExactly(1, 2);
    assertThat(own.locations()).isEqualTo(3);
    assertThat(own.threads()).isEqualTo(1L << 33);
    assertThat(own.seconds(1)).isEqualTo(2.5);
    assertThat(own.visits(1)).isEqualTo(1L << 34);
    assertThat(Wire.Definitions.parseFrom(Definitions.REDUCTION.encode(own)))
        .isEqualTo(DEFINITIONS);
  }

  @ParameterizedTest
  @EnumSource
  @SuppressWarnings("LiteEnumValueOf") // Equal names must get equal numbers.
  void kindsOfMetric(MetricDef.Kind kind) throws IOException {
    MetricDef own = new MetricDef("load", "Load", "sec", "Told", kind);
    Wire.Metric generated =
        METRIC.toBuilder().setKind(Wire.Metric.Kind.valueOf(kind.name())).build();
    assertThat(Wire.Metric.parseFrom(MetricOrder.encode(own).toBytes())).isEqualTo(generated);
    assertThat(
            MetricOrder.decode(new ProtoReader(generated.toByteArray()), new ArrayList<BitSet>()))
        .isEqualTo(own);
  }

  @Test
  void processLabels() throws IOException {
    ProcessLabels own =
        new ProcessLabels(5, ATTRIBUTES, List.of(new ProcessLabels.Label("main", ATTRIBUTES)));
    assertThat(Wire.ProcessLabels.parseFrom(own.encode())).isEqualTo(LABELS);
    assertThat(ProcessLabels.decode(LABELS.toByteArray())).isEqualTo(own);
  }

  @Test
  void parcels() throws IOException {
    Map<Integer, byte[]> own = Map.of(4, "sum".getBytes(UTF_8));
    assertThat(Wire.Parcels.parseFrom(AddressedMessages.encode(own))).isEqualTo(PARCELS);
    assertThat(AddressedMessages.decode(PARCELS.toByteArray())).containsExactlyEntriesOf(own);
  }

  @Test
  void callPath() throws IOException {
    CallPaths own = new CallPaths();
    own.child(CallPaths.ROOT, RegionDef.THREADS);
    own.define(RegionDef.FINALIZE);

    CallPathCodec.addTo(own, 3, new ProtoReader(CALL_PATH.toByteArray()));

    assertThat(own.parent(2)).isEqualTo(1);
    assertThat(own.region(2)).isEqualTo(RegionDef.FINALIZE);
    assertThat(own.parameters(2)).containsExactly(new Parameter("n", "7", true));
    assertThat(Wire.CallPath.parseFrom(CallPathCodec.encode(own, 2).toBytes()))
        .isEqualTo(CALL_PATH);
  }

  private static Wire.Region region(String name) {
    return Wire.Region.newBuilder()
        .setParadigm(copyFromUtf8("user"))
        .setName(copyFromUtf8(name))
        .setDescriptorText(copyFromUtf8("()V"))
        .setRole(copyFromUtf8("loop"))
        .setFile(copyFromUtf8("F.java"))
        .setBeginLine(-1)
        .setEndLine(9)
        .addAttributes(ATTRIBUTE)
        .build();
  }
}
