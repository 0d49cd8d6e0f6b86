package io.codaprof.internal.finalization;

import io.codaprof.internal.profile.Aggregation;
import java.nio.file.Path;
import java.util.Map;

/**
 * The file that the root writes. An existing one is never replaced.
 *
 * @param aggregation the strategy that has been applied to the profiles
 */
public record ProfileTarget(
    Path file, Aggregation aggregation, boolean compress, Map<String, String> attributes) {}
