package io.codaprof.internal.testing;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the fields of a .proto file that a test's samples leave out, so that a new field cannot go
 * unchecked. It reads protoc's classes by reflection, since their lite form has no descriptors.
 */
public final class SchemaFields {
  private static final String SUFFIX = "_FIELD_NUMBER";

  private SchemaFields() {}

  /**
   * The fields, of a generated class and those nested in it, that have their default in all
   * samples.
   */
  public static Set<String> unset(Class<?> schema, Object... samples)
      throws ReflectiveOperationException {
    Set<String> fields = new TreeSet<>();
    addDeclared(schema, fields);
    if (fields.isEmpty()) {
      throw new IllegalArgumentException(schema + " has no fields that protoc generated");
    }
    removeSet(List.of(samples), fields);
    return fields;
  }

  private static void addDeclared(Class<?> type, Set<String> fields) {
    fields.addAll(getters(type).keySet());
    for (Class<?> nested : type.getDeclaredClasses()) {
      addDeclared(nested, fields);
    }
  }

  private static void removeSet(Object value, Set<String> fields)
      throws ReflectiveOperationException {
    if (value instanceof List<?> list) {
      for (Object each : list) {
        removeSet(each, fields);
      }
      return;
    }
    for (Map.Entry<String, Method> field : getters(value.getClass()).entrySet()) {
      Object empty = value.getClass().getMethod("getDefaultInstance").invoke(null);
      Object content = field.getValue().invoke(value);
      if (!Objects.equals(content, field.getValue().invoke(empty))) {
        fields.remove(field.getKey());
        removeSet(content, fields);
      }
    }
  }

  /**
   * By names such as {@code coda.trace.Trace$Header.run_id}. Empty unless the type is a message.
   */
  private static Map<String, Method> getters(Class<?> type) {
    Map<String, Method> getters = new HashMap<>();
    for (Field constant : type.getFields()) {
      if (constant.getName().endsWith(SUFFIX)) {
        String name = constant.getName().replace(SUFFIX, "").toLowerCase(Locale.ROOT);
        String getter = "(?i)get" + name.replace("_", "") + "(List)?";
        getters.put(
            type.getName() + "." + name,
            Arrays.stream(type.getMethods())
                .filter(each -> each.getParameterCount() == 0 && each.getName().matches(getter))
                .findAny()
                .orElseThrow());
      }
    }
    return getters;
  }
}
