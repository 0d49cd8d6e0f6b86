package io.codaprof.internal.selection;

import io.codaprof.internal.profile.ProcessProfile;

/** A process before or after selection. Its rank need not be its place in any transport. */
public record ProcessEntry(int rank, ProcessProfile profile) {}
