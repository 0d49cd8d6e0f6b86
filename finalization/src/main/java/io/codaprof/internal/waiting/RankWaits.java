package io.codaprof.internal.waiting;

import io.codaprof.internal.unification.Neighbours;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The verdict on each instant of one rank, after the ranks have answered each other. */
final class RankWaits {
  /** How likely it is that a partner was missing, or NaN if that cannot be told. */
  final double[] waiting;

  /** The rank that was missing, or {@link Operations#ANY_RANK}. */
  final int[] awaited;

  /** The part of the instant that would go if its work were shared evenly. */
  final double[] delay;

  final double idealShare;

  private final InstantLog log;
  private final Evidence evidence;
  private final int rank;
  private final int[] paths;

  /** The call paths that were ever critical, in ascending order. */
  private final int[] suspects;

  // The answers are sums: two for each question, then the instants of work in each suspect, and in
  // all.
  private final int firstSuspect;
  private final int allWork;

  RankWaits(Neighbours links, InstantLog log, Evidence evidence, int[] paths) throws IOException {
    this.log = log;
    this.evidence = evidence;
    this.paths = paths;
    rank = links.rank();
    suspects = suspects();
    firstSuspect = 2 * evidence.questions();
    allWork = firstSuspect + suspects.length;
    int[] answers =
        new Round() {
          @Override
          public int[] merge(int[] lower, int[] higher) {
            for (int i = 0; i < lower.length; i++) {
              lower[i] += higher[i];
            }
            return lower;
          }
        }.among(links, ownAnswers());
    waiting = new double[paths.length];
    awaited = new int[paths.length];
    delay = new double[paths.length];
    findWaiting(answers);
    findDelay(answers, links.size());
    int remaining = 0;
    int paused = 0;
    for (int i = 0; i < paths.length; i++) {
      remaining += evidence.isWorkOnCriticalPath(i) ? 1 : 0;
      paused += log.instants[i].paused ? 1 : 0;
    }
    double recorded = Math.max(1, paths.length - paused);
    idealShare = Math.min(1, Math.max(remaining, evidence.mostWork()) / recorded);
  }

  private int[] suspects() {
    int[] found = new int[paths.length];
    int count = 0;
    for (int i = 0; i < paths.length; i++) {
      if (evidence.hasCriticalRank(i)) {
        int path = evidence.criticalPath(i);
        int place = ~Arrays.binarySearch(found, 0, count, path);
        if (place >= 0) {
          System.arraycopy(found, place, found, place + 1, count++ - place);
          found[place] = path;
        }
      }
    }
    return Arrays.copyOf(found, count);
  }

  private int[] ownAnswers() {
    int[] answers = new int[allWork + 1];
    for (int question = 0; 2 * question < firstSuspect; question++) {
      int partner = evidence.partner(question);
      if (partner == rank || partner == Operations.ANY_RANK) {
        boolean unsure = partner == rank ? log.otherThreadsSend : log.otherThreadsMeet;
        answers[2 * question] = evidence.wasLate(question, log) ? 1 : 0;
        answers[2 * question + 1] = unsure ? 1 : 0;
      }
    }
    for (int i = 0; i < paths.length; i++) {
      if (log.instants[i].doing == Doing.WORK && evidence.isBounded(i)) {
        int suspect = Arrays.binarySearch(suspects, paths[i]);
        if (suspect >= 0) {
          answers[firstSuspect + suspect]++;
        }
        answers[allWork]++;
      }
    }
    return answers;
  }

  private void findWaiting(int[] answers) {
    boolean[] answered = new boolean[paths.length];
    // The sum and the number of verdicts, by node and for the rank.
    Map<Integer, double[]> byNode = new HashMap<>();
    double[] ofRank = new double[2];
    for (int question = 0; 2 * question < firstSuspect; question++) {
      if (evidence.asker(question) == rank) {
        int i = evidence.instant(question);
        answered[i] = true;
        waiting[i] =
            answers[2 * question + 1] > 0 ? Double.NaN : Math.min(1, answers[2 * question]);
        if (!Double.isNaN(waiting[i])) {
          double[] ofNode = byNode.getOrDefault(log.instants[i].node, new double[2]);
          byNode.put(log.instants[i].node, ofNode);
          ofNode[0] += waiting[i];
          ofNode[1]++;
          ofRank[0] += waiting[i];
          ofRank[1]++;
        }
      }
    }
    for (int i = 0; i < paths.length; i++) {
      RankInstant instant = log.instants[i];
      awaited[i] = instant.doing.isMessage() ? instant.partner : Operations.ANY_RANK;
      if (Evidence.needsAnswer(instant)) {
        if (!answered[i]) {
          double[] alike = byNode.getOrDefault(instant.node, ofRank);
          waiting[i] = alike[0] / alike[1];
        }
      } else if (instant.doing.isMeeting() && !evidence.otherThreadsMeet()) {
        waiting[i] = evidence.isAnyBehind(i, instant.collectives) ? 1 : 0;
        awaited[i] = evidence.lastRank(i);
      } else if (instant.doing.isMeeting() || instant.doing == Doing.UNCLEAR_CALL) {
        waiting[i] = Double.NaN;
      }
    }
  }

  /** A call path's instants on the critical path, less its mean over the ranks. */
  private void findDelay(int[] answers, int size) {
    int[] critical = new int[suspects.length];
    double possible = -answers[allWork] / (double) size;
    for (int i = 0; i < paths.length; i++) {
      if (evidence.hasCriticalRank(i)) {
        critical[Arrays.binarySearch(suspects, evidence.criticalPath(i))]++;
        possible++;
      }
    }
    double[] excess = new double[suspects.length];
    double allExcess = 0;
    for (int suspect = 0; suspect < suspects.length; suspect++) {
      double mean = answers[firstSuspect + suspect] / (double) size;
      excess[suspect] = Math.max(0, critical[suspect] - mean);
      allExcess += excess[suspect];
    }
    // Ranks that do different things side by side each exceed the mean, and yet none waits.
    double scale = possible > 0 ? Math.min(1, possible / allExcess) : 0;
    for (int i = 0; i < paths.length; i++) {
      if (evidence.hasCriticalRank(i) && evidence.criticalRank(i) == rank) {
        int suspect = Arrays.binarySearch(suspects, paths[i]);
        delay[i] = scale * excess[suspect] / critical[suspect];
      }
    }
  }
}
