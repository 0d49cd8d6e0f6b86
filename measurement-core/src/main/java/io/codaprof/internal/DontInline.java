package io.codaprof.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps a method out of its callers' compiled code. The build renames it to HotSpot's own
 * annotation, which {@code --release} hides and which the JVM honours on the boot class path.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface DontInline {}
