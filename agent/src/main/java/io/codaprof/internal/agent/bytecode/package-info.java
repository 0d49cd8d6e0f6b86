/** What all rewriting of methods shares. */
@NullMarked
package io.codaprof.internal.agent.bytecode;

import org.jspecify.annotations.NullMarked;
