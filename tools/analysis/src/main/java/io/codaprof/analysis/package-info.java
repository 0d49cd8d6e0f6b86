/** Reads CUBE files. Coda may add methods to the interfaces here, so do not implement them. */
@NullMarked
package io.codaprof.analysis;

import org.jspecify.annotations.NullMarked;
