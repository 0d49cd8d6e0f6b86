/** The events of a rank: those that libraries export, and the JVM's own. See docs/api.md. */
@NullMarked
package io.codaprof.internal.events;

import org.jspecify.annotations.NullMarked;
