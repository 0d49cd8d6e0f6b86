package io.codaprof.internal.reader;

import io.codaprof.analysis.Metric;
import io.codaprof.internal.cube.ValueType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A metric's definition, and where its rows are. It is complete once the file is open. */
final class FileMetric implements Metric {
  final int id;
  final boolean storedInclusive;
  @Nullable StoredRows rows;

  /** What {@link RowAccess#belowZero} answers, once a sweep has found it. */
  volatile @Nullable Double belowZero;

  /** What {@link RowAccess#total} answers, once it has been asked. */
  volatile @Nullable Double total;

  private @Nullable ValueType stated;
  private final boolean cube3;
  private final String type;
  private final boolean ghost;
  private final @Nullable Metric parent;
  private final List<Metric> children = new ArrayList<>();
  private final Map<String, String> fields = new HashMap<>();

  private FileMetric(XmlCursor xml, @Nullable Metric parent, boolean cube3) throws IOException {
    id = xml.id();
    type = xml.attribute("type", "EXCLUSIVE");
    storedInclusive = !cube3 && type.equals("INCLUSIVE");
    ghost = xml.attribute("viztype", "").equals("GHOST");
    this.parent = parent;
    this.cube3 = cube3;
  }

  /** Reads a {@code metric} element, and adds it and those inside it to {@code all}. */
  static FileMetric read(
      XmlCursor xml, @Nullable Metric parent, int level, boolean cube3, List<FileMetric> all)
      throws IOException {
    xml.checkNesting(level);
    FileMetric metric = new FileMetric(xml, parent, cube3);
    all.add(metric);
    while (xml.nextChild()) {
      switch (xml.name()) {
        case "metric" -> metric.children.add(read(xml, metric, level + 1, cube3, all));
        case "uniq_name", "disp_name", "dtype", "uom", "val", "descr" ->
            metric.fields.put(xml.name(), xml.text());
        default -> xml.skip();
      }
    }
    metric.stated = typeNamed(metric.dtype());
    return metric;
  }

  /** The name of its members without the extension. */
  String stem() {
    return (ghost ? "ghost_" : "") + id;
  }

  /** The type of the stored cells, for a metric without a problem. */
  ValueType cellType() {
    ValueType cell = Objects.requireNonNull(stated);
    return cube3 && cell.bytes() < Long.BYTES ? ValueType.INT64 : cell;
  }

  @Override
  public String name() {
    return fields.getOrDefault("uniq_name", field("disp_name"));
  }

  @Override
  public String displayName() {
    return fields.getOrDefault("disp_name", name());
  }

  @Override
  public String unit() {
    return field("uom");
  }

  @Override
  public String description() {
    return field("descr");
  }

  @Override
  public Kind kind() {
    if (problem().isPresent()) {
      return Kind.UNSUPPORTED;
    }
    return switch (cellType().kind()) {
      case LONG_SUM -> Kind.INTEGER_SUM;
      case DOUBLE_SUM -> Kind.REAL_SUM;
      case DOUBLE_MIN -> Kind.MINIMUM;
      case DOUBLE_MAX -> Kind.MAXIMUM;
      case TUPLE -> Kind.TUPLE;
    };
  }

  @Override
  public Optional<String> problem() {
    if (type.contains("DERIVED")) {
      return Optional.of("it is a CubePL formula");
    } else if (field("val").equals("VOID")) {
      return Optional.of("the file switches it off (VOID)");
    } else if (!type.equals("EXCLUSIVE") && !type.equals("INCLUSIVE")) {
      return Optional.of("its rows are of type " + Unreadable.quote(type));
    } else if (stated == null || (cube3 && stated == ValueType.TAU_ATOMIC)) {
      return Optional.of("its values are of type " + Unreadable.quote(dtype()));
    } else if (storedInclusive && !stated.kind().isSum()) {
      return Optional.of(
          "it is stored inclusively, but values of type " + stated + " cannot be subtracted");
    }
    return Optional.empty();
  }

  @Override
  public Optional<Metric> parent() {
    return Optional.ofNullable(parent);
  }

  @Override
  public List<Metric> children() {
    return Collections.unmodifiableList(children);
  }

  @Override
  public String toString() {
    return name();
  }

  private static @Nullable ValueType typeNamed(String dtype) {
    return switch (dtype) {
      case "FLOAT" -> ValueType.DOUBLE;
      case "INTEGER", "SIGNED INTEGER" -> ValueType.INT64;
      case "UNSIGNED INTEGER" -> ValueType.UINT64;
      case "INT", "SIGNED INT" -> ValueType.INT32;
      case "UNSIGNED INT" -> ValueType.UINT32;
      case "SHORT INT", "SIGNED SHORT INT" -> ValueType.INT16;
      case "UNSIGNED SHORT INT" -> ValueType.UINT16;
      case "CHAR" -> ValueType.UINT8;
      default ->
          Stream.of(ValueType.values())
              .filter(type -> type.name().equals(dtype))
              .findAny()
              .orElse(null);
    };
  }

  private String dtype() {
    return field("dtype").trim().toUpperCase(Locale.ROOT);
  }

  private String field(String element) {
    return fields.getOrDefault(element, "");
  }
}
