package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code coda run} through real srun and ssh. */
@Tag("cluster")
class ClusterLaunchIT extends EndToEnd {
  private static final String SLURM = "salloc -N3 coda run --slurm";
  private static final String SSH = "coda run --hosts machines";

  /** The cluster has its own process table, so these see the processes of its nodes and no more. */
  private static final String FUNCTIONS =
      """
      left() { ps -e -o stat=,comm= | grep -cE '^[^Z]+ (java|ssh|srun|sleep)$'; }
      await() { until [ "$(ls $1 2>/dev/null | wc -l)" = $2 ]; do sleep 0.1; done; }
      """;

  @BeforeEach
  void writeProgram() {
    sandbox.write("machines", "\uFEFF# ours\r\nnode01\r\n\r\nnode02 \r\nnode03");
    sandbox.withMain(
        """
        args = MPI.Init(args);
        int rank = MPI.COMM_WORLD.Rank();
        String task = System.getProperty("task", "");
        if (task.equals("tell")) {
          Files.writeString(Path.of("told-" + rank), String.join("|", List.of(args).toString(),
              System.getProperty("flag"), System.getProperty("tool"), System.getenv("OWN"),
              System.getenv("CODA_AGGREGATION"), System.getenv("_CODA_SECRET"),
              new String(System.in.readAllBytes())));
        } else if (!task.isEmpty()) {
          if (task.equals("fail")) new ProcessBuilder("sleep", rank == 1 ? "0" : "999").start();
          MPI.COMM_WORLD.Barrier();
          Files.createFile(Path.of("ready-" + ProcessHandle.current().pid()));
          if (task.equals("fail") && rank == 1) throw new IllegalStateException("no such mesh");
          while (Files.notExists(Path.of("go"))) Thread.sleep(50);
        }
        MPI.Finalize();
        """);
  }

  private Command.Result run(String script) {
    return SlurmCluster.shell(sandbox, FUNCTIONS + script).run();
  }

  private List<String> nodes(String directory, int ranks) {
    Profile profile = new Profile(sandbox.file(directory + "/profile.cubex"));
    assertThat(profile.select("//locationgroup/rank")).hasSize(ranks);
    return IntStream.range(0, ranks).mapToObj(profile::node).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {SLURM, SSH})
  void everythingReachesEveryRankUnchanged(String launch) throws IOException {
    Command.Result result =
        run(
            """
            mkdir "it's a \\$dir" && cp machines "it's a \\$dir" && cd "it's a \\$dir"
            export CODA_AGGREGATION=key OWN=$'x\\n"y' JAVA_TOOL_OPTIONS='-Xms80m -Dtool=t'
            printf typed | %s -o ../out -Dtask=tell '-Dflag=a "b' -cp ../classes Main \\
              'a  b' '' "'" '$HOME;*\\' $'\\xc3\\xbc\\n'
            """
                .formatted(launch));

    assertThat(result.status()).as(result.all()).isZero();
    assertThat(result.err()).contains("Aggregation key").doesNotContain("warning");
    assertThat(nodes("out", 3)).containsExactly("node01", "node02", "node03");
    for (int rank = 0; rank < 3; rank++) {
      assertThat(Files.readString(sandbox.file("it's a $dir/told-" + rank)))
          .isEqualTo(
              "[a  b, , ', $HOME;*\\, ü\n]|a \"b|t|x\n\"y|key|null|" + (rank == 0 ? "typed" : ""));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          salloc -N2 --ntasks-per-node=2 coda run --slurm              | 1 1 2 2
          salloc -N2 -n3 -m cyclic coda run --slurm                    | 1 2 1
          salloc -N3 --ntasks-per-node=2 coda run --slurm -np 2        | 1 2
          salloc -N2 -n4 -c2 coda run --slurm --device hybdev          | 1 1 2 2
          salloc -N2 srun -N1 -n1 coda run --slurm -np 2               | 1 2
          coda run --hosts machines -np 4 --device hybdev              | 1 1 2 3
          """)
  void ranksLieWhereTheUserHasAsked(String launch, String nodes) {
    Command.Result result = run(launch + " -o out -cp classes Main");

    assertThat(result.status()).as(result.all()).isZero();
    assertThat(result.err()).doesNotContainIgnoringCase("warning");
    String[] expected = nodes.replaceAll("\\d", "node0$0").split(" ");
    assertThat(nodes("out", expected.length)).containsExactly(expected);
  }

  @Test
  void settingsOfABatchScriptReachTheRanksThoughNothingIsExported() {
    Command.Result result =
        run(
            """
            { echo '#!/bin/bash'; declare -p PATH MPJ_HOME JAVA_HOME
              echo 'CODA_AGGREGATION=key coda run --slurm -o out -Dtask=tell -cp classes Main'; } >job
            sbatch -N2 --export=NONE job
            while [ -n "$(squeue -h)" ]; do sleep 0.1; done
            cat slurm-1.out told-1
            """);

    assertThat(result.out()).contains("|key|");
    assertThat(nodes("out", 2)).containsExactly("node01", "node02");
  }

  @Test
  void theNodesClocksMayDiffer() {
    sandbox.write(
        "jdk/bin/java",
        """
        #!/bin/sh
        ahead=$(uname -n | tr -dc 1-9)
        exec unshare --time --monotonic "${ahead:-0}000" --kill-child java "$@"
        """);

    Command.Result result =
        run("chmod +x jdk/bin/java; JAVA_HOME=$PWD/jdk " + SLURM + " -o out -cp classes Main");

    assertThat(result.status()).as(result.all()).isZero();
    assertThat(sandbox.profile().select("//attr[@key='Coda::clock_offset']/@value"))
        .map(seconds -> Math.round(Double.parseDouble(seconds)))
        .containsExactly(1000L, 2000L);
  }

  @Test
  void twoJobsShareTheirNodesAndShowNoSecret() {
    Command.Result result =
        run(
            """
            salloc -N2 coda run --slurm -o one -Dtask=wait -cp classes Main & one=$!
            salloc -N2 -w 'node0[1-2]' coda run --slurm -o two -Dtask=wait -cp classes Main & two=$!
            await 'ready-*' 4
            grep -hzo '^_CODA_SECRET=.*' /proc/$(pgrep -n srun)/environ | tr -d '\\0' | cut -d= -f2 >secret
            echo "secret of $(wc -L <secret) shown $(ps -eww -o args | grep -cFf secret) times"
            touch go
            wait $one && wait $two
            """);

    assertThat(result.status()).as(result.all()).isZero();
    assertThat(result.out()).contains("secret of 36 shown 0 times");
    assertThat(nodes("one", 2)).containsExactly("node01", "node02").isEqualTo(nodes("two", 2));
  }

  @ParameterizedTest
  @ValueSource(strings = {SLURM, SSH})
  void aFailingRankEndsTheJobAndLeavesNoProcess(String launch) {
    Command.Result result =
        run(launch + " -o out -Dtask=fail -cp classes Main; echo status $?, left $(left)");

    assertThat(result.out()).contains("status 1, left 0");
    assertThat(result.err())
        .contains("no such mesh", "rank 1 on node02 ended with status 1", "no rank is missing");
  }

  @ParameterizedTest
  @ValueSource(strings = {SLURM, SSH})
  void ranksDoNotOutliveAKilledLauncher(String launch) {
    Command.Result result =
        run(
            """
            echo 'exec "$@" & echo $! >launcher; wait; until [ -e over ]; do read -t 0.1 <>pipe; done' >hold
            mkfifo pipe
            %s -o out -Dtask=wait -cp classes Main &
            await 'ready-*' 3
            kill -KILL $(cat launcher)
            until [ $(left) = 0 ]; do sleep 0.1; done
            touch over
            coda recover out
            """
                // The allocation outlives the launcher, so that Slurm does not end the ranks.
                .formatted(launch.replace("coda run", "bash hold coda run")));

    assertThat(result.err()).contains("coda run has gone, so its ranks on node03 end too");
    assertThat(nodes("out", 3)).containsExactly("node01", "node02", "node03");
  }

  @ParameterizedTest
  @ValueSource(strings = {SLURM, SSH})
  void aNodeThatLacksSomethingIsNamed(String launch) {
    Command.Result result =
        run(
            """
            mkdir -p jdk/bin && ln -s "$JAVA_HOME/bin/java" jdk/bin && JAVA_HOME=$PWD/jdk
            for hidden in "$PWD/jdk" '%s' "$PWD/lib"; do
              mkdir -p lib/classes
              ssh node02 mount -t tmpfs none "'$hidden'"
              %s -o out -cp classes:lib/classes Main; echo status $?
              ssh node02 umount "'$hidden'"
            done
            until [ $(left) = 0 ]; do sleep 0.1; done
            """
                .formatted(Sandbox.CHECKOUT.resolve("tools/cli/target"), launch));

    assertThat(result.out()).isEqualTo("status 1\n".repeat(3));
    assertThat(result.err())
        .containsPattern("node02 has no .*jdk/bin/java. Set JAVA_HOME")
        .containsPattern("node02 has no .*coda-cli.jar. Install Coda")
        .containsPattern("node02 cannot start its ranks: it has no .*lib/classes");
  }

  @Test
  void aHostThatIsDownOrAsksForAPasswordIsNamed() {
    Command.Result result =
        run(
            """
            /usr/sbin/sshd -oPubkeyAuthentication=no -oPasswordAuthentication=yes
            printf '#!/bin/sh\\ntouch asked' >ask && chmod +x ask
            export SSH_ASKPASS=$PWD/ask SSH_ASKPASS_REQUIRE=force
            ip link set port3 down
            for host in login node03; do
              coda run --hosts <(echo node01; echo $host) -cp classes Main; echo status $?
            done
            until [ $(left) = 0 ]; do sleep 0.1; done
            """);

    assertThat(result.out()).isEqualTo("status 1\n".repeat(2));
    assertThat(result.err())
        .contains("Permission denied (password", "rank 1 did not start, as ssh to login ended")
        .contains("'ssh node03 true' must work without a question");
    assertThat(sandbox.file("asked")).doesNotExist();
  }

  @Test
  void aJobInTheBackgroundOfATerminalRunsOnThisMachineAndAnother() {
    sandbox.write("machines", "localhost\nnode02\n");
    sandbox.write("job", "set -m\n" + SSH + " -o out -cp classes Main &\nwait $!");

    Command.Result result = run("script -qec 'bash job' /dev/null");

    assertThat(result.status()).as(result.all()).isZero();
    assertThat(nodes("out", 2)).containsExactly("login", "node02");
  }
}
