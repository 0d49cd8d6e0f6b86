/** What a replay needs to know of a machine. See docs/machines.md. */
@NullMarked
package io.codaprof.internal.predict.machine;

import org.jspecify.annotations.NullMarked;
