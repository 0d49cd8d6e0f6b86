/** Reads CUBE4 and CUBE3 files: definitions into memory, rows on demand. */
@NullMarked
package io.codaprof.internal.reader;

import org.jspecify.annotations.NullMarked;
