/** Model files: their syntax and their evaluation. See docs/model-language.md. */
@NullMarked
package io.codaprof.internal.model.language;

import org.jspecify.annotations.NullMarked;
