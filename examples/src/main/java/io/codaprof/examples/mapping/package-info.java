/** Programs that are measured in their authors' terms. See docs/entities.md. */
@NullMarked
package io.codaprof.examples.mapping;

import org.jspecify.annotations.NullMarked;
