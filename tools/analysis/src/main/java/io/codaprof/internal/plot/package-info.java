/** What all plots share. */
@NullMarked
package io.codaprof.internal.plot;

import org.jspecify.annotations.NullMarked;
