package io.codaprof.internal.model.fit;

import java.util.SortedMap;

/** A value that one run measured, and that run's parameters by name. */
public record Point(SortedMap<String, Double> parameters, double value) {}
