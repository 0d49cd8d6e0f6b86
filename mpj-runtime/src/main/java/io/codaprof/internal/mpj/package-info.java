/** Binds to the application's own MPJ Express at run time, and ends a rank's measurement. */
@NullMarked
package io.codaprof.internal.mpj;

import org.jspecify.annotations.NullMarked;
