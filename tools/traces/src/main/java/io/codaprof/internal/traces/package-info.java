/** What reads traces, apart from the replay. */
@NullMarked
package io.codaprof.internal.traces;

import org.jspecify.annotations.NullMarked;
