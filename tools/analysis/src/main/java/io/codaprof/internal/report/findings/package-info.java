/** The conclusions that a report draws, with one class for each kind. */
@NullMarked
package io.codaprof.internal.report.findings;

import org.jspecify.annotations.NullMarked;
