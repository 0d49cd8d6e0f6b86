/** Programs whose annotations {@code coda model} turns into a performance model. */
@NullMarked
package io.codaprof.examples.models;

import org.jspecify.annotations.NullMarked;
