package io.codaprof.internal.agent.probe;

import java.util.Arrays;

/** Numbers the places that were instrumented, so that bytecode can name one by a constant. */
final class SiteTable<T> {
  private volatile T[] sites;
  private int size;

  SiteTable(T[] empty) {
    sites = empty;
  }

  synchronized int add(T site) {
    T[] all = size < sites.length ? sites : Arrays.copyOf(sites, Math.max(256, size * 2));
    all[size] = site;
    sites = all;
    return size++;
  }

  T get(int id) {
    return sites[id];
  }
}
