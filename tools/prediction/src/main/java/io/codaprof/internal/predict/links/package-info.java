/** Networks in which messages compete for links. See docs/prediction.md. */
@NullMarked
package io.codaprof.internal.predict.links;

import org.jspecify.annotations.NullMarked;
