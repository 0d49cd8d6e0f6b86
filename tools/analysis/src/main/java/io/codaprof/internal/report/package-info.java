/** What {@code coda report} computes, as plain data. */
@NullMarked
package io.codaprof.internal.report;

import org.jspecify.annotations.NullMarked;
