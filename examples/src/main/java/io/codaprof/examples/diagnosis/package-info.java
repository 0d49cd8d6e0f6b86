/**
 * Programs with one known cause of slowness each, which the argument {@code cured} removes. They
 * are sized for two cores, and {@code scripts/bench findings} judges the report by them.
 */
@NullMarked
package io.codaprof.examples.diagnosis;

import org.jspecify.annotations.NullMarked;
