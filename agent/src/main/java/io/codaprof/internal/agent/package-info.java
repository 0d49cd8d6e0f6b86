/** The Java agent: what it instruments, and how it starts. */
@NullMarked
package io.codaprof.internal.agent;

import org.jspecify.annotations.NullMarked;
