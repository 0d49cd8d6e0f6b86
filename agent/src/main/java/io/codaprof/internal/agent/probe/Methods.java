package io.codaprof.internal.agent.probe;

import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorders;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * The probes of a timed method, which runs as {@code node = enter(target); try {...} finally {
 * exit(node); }}. The target is a constant to the JIT, so when throttling makes it null, both
 * probes are compiled away.
 */
public final class Methods {
  private static final SiteTable<Site> SITES = new SiteTable<>(new Site[0]);

  /** Where a method records. A record, because the JIT trusts the fields of one to be constant. */
  public record Target(Recorders recorders, int region) {}

  private static final class Site {
    private final RegionDef region;
    private final Origin origin;
    private final @Nullable String modelKind;
    private @Nullable Throttle throttle;
    private @Nullable Target fixed;

    Site(RegionDef region, Origin origin) {
      this.region = region;
      this.origin = origin;
      this.modelKind = region.attributes().get(ModelMarks.KIND);
    }

    CallSite callSite() {
      return modelKind == null
          ? link().callSite
          : new ConstantCallSite(MethodHandles.constant(Target.class, fix()));
    }

    @Nullable Target target() {
      return modelKind == null ? link().target() : fix();
    }

    /** A model needs every visit, so its regions have no throttle. */
    private Target fix() {
      Target known = fixed;
      if (known == null) {
        Measurement measurement = origin.measurement();
        int id =
            ModelMarks.VALUE.equals(modelKind)
                ? measurement.regions().define(region)
                : measurement.annotations().block(region);
        known = new Target(measurement.recorders(), id);
        fixed = known;
      }
      return known;
    }

    /** Threads that race here get the same result. */
    private Throttle link() {
      Throttle known = throttle;
      if (known == null) {
        Measurement measurement = origin.measurement();
        int id = measurement.regions().define(region);
        known = (Throttle) measurement.regions().listen(id, new Throttle(measurement, id));
        throttle = known;
      }
      return known;
    }
  }

  private Methods() {}

  /** Returns the number by which the method's bytecode asks for its target. */
  public static int register(RegionDef region, Origin origin) {
    return SITES.add(new Site(region, origin));
  }

  /** Links the {@code invokedynamic} that yields a method's target. */
  public static CallSite bootstrap(
      MethodHandles.Lookup caller, String name, MethodType type, int site) {
    return SITES.get(site).callSite();
  }

  /** The target, for classes that are older than {@code invokedynamic}. */
  public static @Nullable Target target(int site) {
    return SITES.get(site).target();
  }

  public static @Nullable Node enter(@Nullable Target target) {
    return target == null ? null : open(target);
  }

  public static void exit(@Nullable Node node) {
    if (node != null) {
      close(node);
    }
  }

  public static void capture(Target target, double number) {
    target.recorders.current().capture(target.region, number);
  }

  // Inlined probes would swell the very compilations that the next throttling voids.
  @DontInline
  private static Node open(Target target) {
    return target.recorders.current().enter(target.region);
  }

  @DontInline
  private static void close(Node node) {
    node.close();
    if (node.endsWindow()) {
      node.reportWindow();
    }
  }
}
