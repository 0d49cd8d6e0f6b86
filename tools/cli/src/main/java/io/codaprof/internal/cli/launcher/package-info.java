/** Runs an MPJ Express job on this machine or on several, without MPJ's daemon. */
@NullMarked
package io.codaprof.internal.cli.launcher;

import org.jspecify.annotations.NullMarked;
