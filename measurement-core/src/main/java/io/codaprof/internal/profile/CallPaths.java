package io.codaprof.internal.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An append-only call tree without values. A call path is (parent, region, parameters); ids count
 * from the root, 0, and a parent's id is below its children's. Not thread-safe.
 */
public final class CallPaths {
  public static final int ROOT = 0;
  public static final int NO_PARENT = -1;

  private final List<RegionDef> regions = new ArrayList<>();
  private final Map<RegionDef.Key, Integer> regionIds = new HashMap<>();
  private final List<List<Parameter>> parameterLists = new ArrayList<>(List.of(List.of()));
  private final Map<List<Parameter>, Integer> parameterListIds = new HashMap<>();

  private int size = 1;
  private int[] parents = {NO_PARENT};
  private int[] regionOfPath = {0};
  private int[] parametersOfPath = {0};

  /** Open addressing over path ids; the root is nobody's child, so 0 marks a free slot. */
  private int[] slots = new int[16];

  /** A tree that holds only {@link RegionDef#ROOT}. */
  public CallPaths() {
    this(RegionDef.ROOT);
  }

  /** A tree that holds only this root. */
  public CallPaths(RegionDef root) {
    define(root);
  }

  /** The id of the region with this key. The first description of a key stays. */
  public int define(RegionDef region) {
    Integer known = regionIds.putIfAbsent(region.key(), regions.size());
    if (known != null) {
      return known;
    }
    regions.add(region);
    return regions.size() - 1;
  }

  /** Replaces the description of the region with this key. */
  public void redefine(RegionDef region) {
    regions.set(define(region), region);
  }

  /** The id of this call path, which is added if it is new. */
  public int child(int parent, RegionDef region) {
    return child(parent, define(region), List.of());
  }

  /** The id of this call path, which is added if it is new. */
  public int child(int parent, int regionId, List<Parameter> parameters) {
    int parametersId = parameters.isEmpty() ? 0 : parametersId(parameters);
    int slot = slotOf(parent, regionId, parametersId);
    if (slots[slot] != 0) {
      return slots[slot];
    }
    if (size == parents.length) {
      parents = Arrays.copyOf(parents, size * 2);
      regionOfPath = Arrays.copyOf(regionOfPath, size * 2);
      parametersOfPath = Arrays.copyOf(parametersOfPath, size * 2);
    }
    parents[size] = parent;
    regionOfPath[size] = regionId;
    parametersOfPath[size] = parametersId;
    slots[slot] = size++;
    if (size * 2 > slots.length) {
      rehash();
    }
    return size - 1;
  }

  public int size() {
    return size;
  }

  public int parent(int path) {
    return parents[path];
  }

  public int regionId(int path) {
    return regionOfPath[path];
  }

  /** The parent of each path, for loops that cannot afford a call for each. */
  public int[] parents() {
    return Arrays.copyOf(parents, size);
  }

  /** The region id of each path. */
  public int[] regionIds() {
    return Arrays.copyOf(regionOfPath, size);
  }

  /** Whether any path has parameters. */
  public boolean hasParameters() {
    return parameterLists.size() > 1;
  }

  public RegionDef region(int path) {
    return regions.get(regionOfPath[path]);
  }

  public List<Parameter> parameters(int path) {
    return parameterLists.get(parametersOfPath[path]);
  }

  public RegionDef regionById(int regionId) {
    return regions.get(regionId);
  }

  /** All regions, by id. */
  public List<RegionDef> regions() {
    return List.copyOf(regions);
  }

  /** An independent tree with the same ids. */
  public CallPaths copy() {
    CallPaths copy = new CallPaths(regions.get(0));
    copy.regions.addAll(regions.subList(1, regions.size()));
    copy.regionIds.putAll(regionIds);
    copy.parameterLists.addAll(parameterLists.subList(1, parameterLists.size()));
    copy.parameterListIds.putAll(parameterListIds);
    copy.size = size;
    copy.parents = parents.clone();
    copy.regionOfPath = regionOfPath.clone();
    copy.parametersOfPath = parametersOfPath.clone();
    copy.slots = slots.clone();
    return copy;
  }

  private int parametersId(List<Parameter> parameters) {
    List<Parameter> immutable = List.copyOf(parameters);
    Integer known = parameterListIds.putIfAbsent(immutable, parameterLists.size());
    if (known != null) {
      return known;
    }
    parameterLists.add(immutable);
    return parameterLists.size() - 1;
  }

  private int slotOf(int parent, int regionId, int parametersId) {
    int hash = ((parent * 0x9E3779B1 + regionId) * 0x85EBCA6B + parametersId) * 0xC2B2AE35;
    int mask = slots.length - 1;
    for (int slot = (hash ^ hash >>> 16) & mask; ; slot = (slot + 1) & mask) {
      int path = slots[slot];
      if (path == 0
          || (parents[path] == parent
              && regionOfPath[path] == regionId
              && parametersOfPath[path] == parametersId)) {
        return slot;
      }
    }
  }

  private void rehash() {
    slots = new int[slots.length * 4];
    for (int path = 1; path < size; path++) {
      slots[slotOf(parents[path], regionOfPath[path], parametersOfPath[path])] = path;
    }
  }
}
