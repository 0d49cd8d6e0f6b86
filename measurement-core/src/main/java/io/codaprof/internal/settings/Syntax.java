package io.codaprof.internal.settings;

import io.codaprof.internal.UserPaths;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Quota;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The values that a setting takes. Classes, not lambdas, since every rank parses them cold. */
abstract class Syntax<T> {
  static final Syntax<Aggregation> STRATEGY =
      new Syntax<>(strategyKeywords()) {
        @Override
        @Nullable Aggregation parse(String text) {
          return Aggregation.named(text).orElse(null);
        }
      };

  static final Syntax<Boolean> SWITCH =
      new Syntax<>("on, off") {
        @Override
        @Nullable Boolean parse(String text) {
          return switch (text.toLowerCase(Locale.ROOT)) {
            case "on", "true", "yes", "1" -> Boolean.TRUE;
            case "off", "false", "no", "0" -> Boolean.FALSE;
            default -> null;
          };
        }
      };

  static final Syntax<Throttling> THROTTLING =
      new Syntax<>("on, off, count") {
        @Override
        @Nullable Throttling parse(String text) {
          Boolean on = SWITCH.parse(text);
          if (on != null) {
            return on ? Throttling.ON : Throttling.OFF;
          }
          return text.equalsIgnoreCase("count") ? Throttling.COUNT : null;
        }
      };

  static final Syntax<Duration> DURATION =
      new Syntax<>("a time such as 500ms, 30s, 10m or 2h") {
        @Override
        @Nullable Duration parse(String text) {
          long millis = Math.round(1000 * TypedAmount.of(text).seconds(1));
          return millis > 0 && millis <= LONGEST_MILLIS ? Duration.ofMillis(millis) : null;
        }
      };

  /** In bytes, and 0 where it is unset. Units are binary, as in the JVM's own flags. */
  static final Syntax<Long> SIZE =
      new Syntax<>("a size of at least 64k, such as 500M or 2G") {
        @Override
        @Nullable Long parse(String text) {
          if (text.isEmpty()) {
            return 0L;
          }
          long bytes = Math.round(TypedAmount.of(text).bytes(1024));
          return bytes >= 64 << 10 && bytes <= 1L << 60 ? bytes : null;
        }
      };

  /** Zero stands for off. */
  static final Syntax<Duration> INTERVAL =
      new Syntax<>(DURATION.valid + ", or off") {
        @Override
        @Nullable Duration parse(String text) {
          return Boolean.FALSE.equals(SWITCH.parse(text)) ? Duration.ZERO : DURATION.parse(text);
        }
      };

  static final Syntax<SamplingChoice> SAMPLING =
      new Syntax<>("on, off, or an interval from 1ms to 1s") {
        @Override
        @Nullable SamplingChoice parse(String text) {
          if (text.isEmpty() || Boolean.TRUE.equals(SWITCH.parse(text))) {
            return new SamplingChoice(Duration.ofMillis(10), !text.isEmpty());
          }
          Duration interval = INTERVAL.parse(text);
          return interval == null || interval.toMillis() > 1000
              ? null
              : new SamplingChoice(interval, true);
        }
      };

  static final Syntax<Quota> SHARE =
      new Syntax<>("a count or a percentage such as 20%") {
        @Override
        @Nullable Quota parse(String text) {
          return Quota.parse(text).orElse(null);
        }
      };

  static final Syntax<Quota> SOME =
      new Syntax<>("all, or a count or a percentage above 0, such as 10%") {
        @Override
        @Nullable Quota parse(String text) {
          Quota quota = SHARE.parse(text);
          return quota == null || quota.isNone() ? null : quota;
        }
      };

  /** The sign is required, since 0.5 could mean a half as well as half a per cent. */
  static final Syntax<Double> PERCENTAGE =
      new Syntax<>("a percentage from 0% to 100%, such as 2.5%") {
        @Override
        @Nullable Double parse(String text) {
          Quota quota = text.endsWith("%") ? SHARE.parse(text) : null;
          return quota == null ? null : quota.amount().doubleValue();
        }
      };

  static final Syntax<String> IDENTIFIER =
      new Syntax<>("up to 64 letters, digits, '-' and '_'") {
        @Override
        @Nullable String parse(String text) {
          for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > 'z' || !(Character.isLetterOrDigit(c) || c == '-' || c == '_')) {
              return null;
            }
          }
          return text.length() <= 64 ? text : null;
        }
      };

  static final Syntax<String> PATH =
      new Syntax<>("a path") {
        @Override
        String parse(String text) {
          return UserPaths.resolve(text);
        }
      };

  static final Syntax<SystemPath> SYSTEM_PATH =
      new Syntax<>("levels such as row=a/rack=r12") {
        @Override
        @Nullable SystemPath parse(String text) {
          return SystemPath.parse(text);
        }
      };

  /** A comma within parentheses, as in {@code solve(int, int)}, belongs to its pattern. */
  static final Syntax<List<String>> PATTERNS =
      new Syntax<>("patterns such as org.example.*, separated by commas") {
        @Override
        @Nullable List<String> parse(String text) {
          List<String> patterns = new ArrayList<>();
          int start = 0;
          for (int at = 0; at <= text.length(); at++) {
            char c = at < text.length() ? text.charAt(at) : ',';
            int close = c == '(' ? text.indexOf(')', at) : -1;
            if (close >= 0 && text.lastIndexOf('(', close) == at) {
              at = close;
            } else if (c == ',') {
              String pattern = text.substring(start, at).strip();
              if (!pattern.isEmpty()) {
                patterns.add(pattern);
              }
              start = at + 1;
            }
          }
          return patterns.isEmpty() && !text.isEmpty() ? null : patterns;
        }
      };

  static final Syntax<List<MetricRequest>> EVENTS =
      new Syntax<>(
          "events such as jvm:::cpu_time, PAPI_TOT_INS or sde:::Lib::event@100, separated by commas") {
        @Override
        @Nullable List<MetricRequest> parse(String text) {
          return MetricRequest.parseAll(text);
        }
      };

  /** A million hours, whose nanoseconds still fit a long. */
  private static final long LONGEST_MILLIS = 3_600_000_000_000L;

  /** The valid values, in words. */
  final String valid;

  private Syntax(String valid) {
    this.valid = valid;
  }

  /** The value of a text without surrounding blanks, or null if it is not valid. */
  abstract @Nullable T parse(String text);

  static Syntax<String> text(String meaning) {
    return new Syntax<>(meaning) {
      @Override
      String parse(String text) {
        return text;
      }
    };
  }

  static Syntax<Integer> number(int least, int most) {
    return new Syntax<>(least + " to " + most) {
      @Override
      @Nullable Integer parse(String text) {
        if (text.isEmpty() || text.length() > 9 || leadingDigits(text) < text.length()) {
          return null;
        }
        int value = Integer.parseInt(text);
        return value >= least && value <= most ? value : null;
      }
    };
  }

  private static int leadingDigits(String text) {
    int count = 0;
    while (count < text.length() && text.charAt(count) >= '0' && text.charAt(count) <= '9') {
      count++;
    }
    return count;
  }

  private static String strategyKeywords() {
    List<String> keywords = new ArrayList<>();
    for (Aggregation each : Aggregation.values()) {
      keywords.add(each.keyword());
    }
    return String.join(", ", keywords);
  }
}
