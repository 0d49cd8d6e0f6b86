/** The entry of the agent, which joins its bytecode work to MPJ. */
@NullMarked
package io.codaprof.internal.premain;

import org.jspecify.annotations.NullMarked;
