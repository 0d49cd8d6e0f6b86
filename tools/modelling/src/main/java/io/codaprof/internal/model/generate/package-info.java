/** Turns profiles into a model. See docs/models.md. */
@NullMarked
package io.codaprof.internal.model.generate;

import org.jspecify.annotations.NullMarked;
