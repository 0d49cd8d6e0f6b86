package io.codaprof.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Under the agent, captures a method's parameter of a primitive numeric type in every call. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Capture {
  /** The x of {@code ${x}}. */
  String value();
}
