/** What the replay and the analysis of a trace note on their way, and read backwards at the end. */
@NullMarked
package io.codaprof.internal.chains;

import org.jspecify.annotations.NullMarked;
