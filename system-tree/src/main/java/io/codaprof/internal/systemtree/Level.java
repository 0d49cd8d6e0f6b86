package io.codaprof.internal.systemtree;

/** One step from the machine down to a node, such as class {@code rack} and name {@code r07}. */
public record Level(String className, String name) {}
