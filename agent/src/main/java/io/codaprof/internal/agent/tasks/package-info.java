/**
 * Carries call paths through the JDK's executors. A task is never replaced, since pools show it to
 * queues, handlers and subclasses: its origin is kept beside it. See docs/api.md.
 */
@NullMarked
package io.codaprof.internal.agent.tasks;

import org.jspecify.annotations.NullMarked;
