/** Networks in which messages compete for links. See docs/machines.md. */
@NullMarked
package io.codaprof.internal.predict.links;

import org.jspecify.annotations.NullMarked;
