/** Charges a task to the call path that submitted it. */
@NullMarked
package io.codaprof.internal.tasks;

import org.jspecify.annotations.NullMarked;
