package io.codaprof.internal.record;

import io.codaprof.Region;

/** The scope of a region that is filtered out, or of any while Coda is off. */
public final class Unrecorded implements Region.Scope {
  public static final Region.Scope SCOPE = new Unrecorded();

  private Unrecorded() {}

  @Override
  public void close() {}
}
