/**
 * Finds what runs where no probe is, by stack samples and the ticker's readings, and adds it to a
 * frozen tree.
 */
@NullMarked
package io.codaprof.internal.sampling;

import org.jspecify.annotations.NullMarked;
