/** The JVM that lists the events of a class. */
@NullMarked
package io.codaprof.internal.avail;

import org.jspecify.annotations.NullMarked;
