package io.codaprof.internal;

/** The release that this code belongs to. A test keeps it equal to the POM's. */
public final class Version {
  public static final String NUMBER = "0.1.0";

  private Version() {}
}
