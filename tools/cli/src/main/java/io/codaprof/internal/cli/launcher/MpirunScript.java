package io.codaprof.internal.cli.launcher;

import static java.util.stream.Collectors.joining;

import io.codaprof.internal.Shell;
import io.codaprof.internal.cli.starter.Starter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The shell script that mpirun starts for each rank. As one word it hides the command from mpirun,
 * which edits that of a {@code java}, and takes arguments such as {@code :} for its own.
 */
final class MpirunScript {
  private MpirunScript() {}

  /**
   * After SIGTERM the script stays until it is killed: as soon as one rank is gone, mpirun kills
   * the others, which may still be saving. Ranks beside the launcher watch it, and the rest their
   * shell.
   *
   * @param marks where the ranks on this machine note how they have ended
   */
  static String of(Job job, Path marks) {
    List<String> java = new ArrayList<>(List.of(job.java().toString()));
    java.addAll(job.program().jvmFlags());
    java.addAll(List.of("-cp", Job.classPath(job.systemClassPath()), Starter.class.getName()));
    List<String> program = new ArrayList<>(List.of("1", "", job.program().mainClass()));
    if (!job.program().usesOpenMpiBinding()) {
      program.addAll(Job.NATIVE_ARGUMENTS);
    }
    program.addAll(job.program().arguments());
    return NodeScript.checks(job)
        + """
        marks=%s launcher=%s rank=$OMPI_COMM_WORLD_RANK mark=/dev/null watched=$$ ended=
        [ -d "$marks" ] && mark=$marks/$rank
        grep -qsx "PPid:.$launcher" /proc/$PPID/status && watched=$launcher
        trap ended=1 TERM
        if [ -n "$SLURM_JOB_ID" ]; then trap '' USR1; else trap : USR1; fi
        %s "$watched" "$mark" "$rank" %s
        status=$?
        [ -z "$ended" ] || sleep %s
        exit $status
        """
            .formatted(
                Shell.word(marks.toString()),
                ProcessHandle.current().pid(),
                words(java),
                words(program),
                ChildProcesses.GRACE.toSeconds());
  }

  private static String words(List<String> words) {
    return words.stream()
        .map(word -> word.isEmpty() ? "''" : Shell.word(word))
        .collect(joining(" "));
  }
}
