package io.codaprof.internal.report.findings;

/**
 * A finding's sentences, all of them and sorted by what they say. They hold the file's names as
 * they are, so escape them for their destination.
 *
 * @param text all sentences in their order, in which facts may follow a remedy
 * @param facts those that say what was found
 * @param remedy those that say what to do, or what that would save; may be empty
 */
public record Wording(String text, String facts, String remedy) {
  static final Wording NONE = of("");

  static Wording of(String facts) {
    return new Wording(facts, facts, "");
  }

  Wording withFacts(String sentences) {
    return followedBy(of(sentences));
  }

  Wording withRemedy(String sentences) {
    return followedBy(new Wording(sentences, "", sentences));
  }

  Wording followedBy(Wording more) {
    return new Wording(join(text, more.text), join(facts, more.facts), join(remedy, more.remedy));
  }

  private static String join(String first, String second) {
    return first.isEmpty() || second.isEmpty() ? first + second : first + " " + second;
  }
}
