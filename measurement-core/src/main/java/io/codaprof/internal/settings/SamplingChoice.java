package io.codaprof.internal.settings;

import java.time.Duration;

/**
 * The value of {@code CODA_SAMPLING}.
 *
 * @param interval zero for off
 * @param asked whether the user has set it, which allows native code even without the agent
 */
public record SamplingChoice(Duration interval, boolean asked) {}
