/**
 * Software-defined events: a {@link io.codaprof.events.Library} exports them, and {@link
 * io.codaprof.events.Events} reads them and the JVM's own.
 */
@NullMarked
package io.codaprof.events;

import org.jspecify.annotations.NullMarked;
