package io.codaprof.internal.agent.probe;

import io.codaprof.internal.meter.OwnWork;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Measurement;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Links instrumented code to its rank when it first runs. The bytecode catches what that throws,
 * and then runs unmeasured and tries again at its next call.
 */
public final class Links {
  /** The name of a link that yields a {@link Methods.Target}. */
  public static final String TARGET = "target";

  /** The name of a link that yields the {@link WaitSite}s of a method. */
  public static final String WAITS = "waits";

  /** By number, for classes that are older than {@code invokedynamic}. */
  private static volatile NumberedLink[] numbered = new NumberedLink[0];

  private static final Deque<Integer> FREE_NUMBERS = new ArrayDeque<>();

  private static final class NumberedLink extends WeakReference<ClassLoader> {
    final String name;
    final String text;
    @Nullable Object linked;

    NumberedLink(ClassLoader loader, String name, String text) {
      super(loader);
      this.name = name;
      this.text = text;
    }
  }

  private Links() {}

  /** The bootstrap method of {@code invokedynamic}. The text is a {@link SiteText}. */
  public static CallSite bootstrap(
      MethodHandles.Lookup caller, String name, MethodType type, String text) {
    OwnWork work = OwnWork.begin();
    try {
      Object linked = link(caller.lookupClass().getClassLoader(), name, text);
      return linked instanceof Throttle throttle
          ? throttle.callSite
          : new ConstantCallSite(MethodHandles.constant(type.returnType(), linked));
    } finally {
      work.end();
    }
  }

  /** The number by which an old class asks for a link. It is used again once the loader is gone. */
  public static synchronized int register(ClassLoader loader, String name, String text) {
    NumberedLink[] all = numbered;
    if (FREE_NUMBERS.isEmpty()) {
      for (int i = 0; i < all.length; i++) {
        if (all[i].refersTo(null)) {
          FREE_NUMBERS.add(i);
        }
      }
      if (FREE_NUMBERS.size() <= all.length / 2) {
        all = Arrays.copyOf(all, Math.max(256, 2 * all.length));
        for (int i = numbered.length; i < all.length; i++) {
          FREE_NUMBERS.add(i);
        }
      }
    }
    int number = FREE_NUMBERS.remove();
    all[number] = new NumberedLink(loader, name, text);
    numbered = all;
    return number;
  }

  /** What {@link #bootstrap} gives a newer class. Threads that race here get equal results. */
  public static @Nullable Object byNumber(int number) {
    NumberedLink site = numbered[number];
    Object linked = site.linked;
    if (linked == null) {
      OwnWork work = OwnWork.begin();
      try {
        linked = link(site.get(), site.name, site.text);
        site.linked = linked;
      } finally {
        work.end();
      }
    }
    return linked instanceof Throttle throttle ? throttle.target() : linked;
  }

  static Object link(@Nullable ClassLoader loader, String name, String text) {
    Measurement rank = LoaderRanks.of(Objects.requireNonNull(loader));
    List<RegionDef> regions = SiteText.parse(text);
    if (name.equals(TARGET)) {
      return target(rank, regions.get(0));
    }
    WaitSite[] sites = new WaitSite[regions.size()];
    for (int i = 0; i < sites.length; i++) {
      sites[i] = new WaitSite(rank, rank.regions().define(regions.get(i)));
    }
    return sites;
  }

  /** A model needs every visit, so its regions have no throttle. */
  private static Object target(Measurement rank, RegionDef region) {
    String modelKind = region.attributes().get(ModelMarks.KIND);
    boolean block = modelKind != null && !modelKind.equals(ModelMarks.VALUE);
    int id = block ? rank.annotations().block(region) : rank.regions().defineIfRoom(region);
    return modelKind == null
        ? rank.regions().listen(id, new Throttle(rank, id))
        : new Methods.Target(rank.recorders(), id);
  }
}
