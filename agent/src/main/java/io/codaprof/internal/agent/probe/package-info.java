/** What instrumented application code calls. */
@NullMarked
package io.codaprof.internal.agent.probe;

import org.jspecify.annotations.NullMarked;
