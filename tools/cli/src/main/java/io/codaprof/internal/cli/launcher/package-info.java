/** Runs an MPJ Express job on this machine, without MPJ's daemon. */
@NullMarked
package io.codaprof.internal.cli.launcher;

import org.jspecify.annotations.NullMarked;
