/**
 * Annotates a program for {@code coda model generate}: with calls to {@link
 * io.codaprof.model.Models}, or with annotations on methods, which take effect only under the
 * agent.
 */
@NullMarked
package io.codaprof.model;

import org.jspecify.annotations.NullMarked;
