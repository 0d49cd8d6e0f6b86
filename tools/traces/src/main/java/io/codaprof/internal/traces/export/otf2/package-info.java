/** Writes the files of an OTF2 3.0 archive. */
@NullMarked
package io.codaprof.internal.traces.export.otf2;

import org.jspecify.annotations.NullMarked;
