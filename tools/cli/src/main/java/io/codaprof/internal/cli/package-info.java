/** The {@code coda} command: one class for each subcommand. */
@NullMarked
package io.codaprof.internal.cli;

import org.jspecify.annotations.NullMarked;
