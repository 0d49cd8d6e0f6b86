package io.codaprof.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Under the agent, does what {@link Models#define} does, once the class is loaded. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD})
@Repeatable(Def.List.class)
public @interface Def {
  /** A variable or function, such as {@code snd(n) = latency + n / bandwidth}. */
  String value();

  /** How the compiler holds several definitions. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.METHOD})
  @interface List {
    /** The definitions. */
    Def[] value();
  }
}
