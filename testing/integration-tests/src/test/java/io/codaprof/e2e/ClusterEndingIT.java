package io.codaprof.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.testing.Command;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** However Slurm or the machines end a job, its measurement is kept. Rank 0 runs on node01. */
@Tag("cluster")
class ClusterEndingIT extends EndToEnd {
  private static final String RUN =
      "coda run --slurm -o out -Xmx2g -XX:TieredStopAtLevel=1"
          + " -Djava.io.tmpdir=$PWD/tmp -cp classes Main";

  /** Like cgroups, this kills what a batch shell leaves behind. */
  private static final String NO_ORPHANS = "ProctrackType=proctrack/pgid";

  private static final String FUNCTIONS =
      """
      set -e
      tail -F log >&2 2>/dev/null &
      export CODA_CHECKPOINT_INTERVAL=off
      mkdir out tmp
      trap 'cat log' EXIT
      await() { until eval "$1" >/dev/null 2>&1; do sleep 0.1; done; }
      submit() { sbatch -N3 -n3 -o log "${@:2}" --wrap "$1" >/dev/null; await 'grep ready log'; }
      await_end() { await '[ -z "$(squeue -h)" ]'; }
      await_snapshots() { await '[ $(ls out/snapshots/*/*.snapshot | wc -l) = 3 ]'; }
      recover_as_told() { eval "$(sed -n 's/.*end this job without a profile, run: //p' log)"; }
      own_disks() { srun -N3 --chdir=/ mount -t tmpfs none "$PWD/$1"; }
      """;

  @BeforeEach
  void program() {
    sandbox.withMain(
        """
        MPI.Init(args);
        int rank = MPI.COMM_WORLD.Rank();
        Coda.region("work").enter().close();
        if (rank == 1 && Files.exists(Path.of("handle"))) {
          sun.misc.Signal.handle(new sun.misc.Signal("USR1"), s -> System.out.println("own handler"));
        }
        Files.writeString(Path.of("pid" + rank), "" + ProcessHandle.current().pid());
        MPI.COMM_WORLD.Barrier();
        if (rank == 0) System.out.println("ready");
        List<byte[]> ballast = new ArrayList<>();
        while (!Files.exists(Path.of("go"))) {
          if (rank == 1 && Files.exists(Path.of("grow"))) ballast.add(new byte[10 << 20]);
          Thread.sleep(100);
        }
        MPI.Finalize();
        if (rank == 0) System.out.println("result");
        """);
  }

  @Test
  void theTimeLimitAfterTheSignalThatWarnsOfIt() {
    String log =
        run(
            """
            submit "exec RUN" --time=10 --signal=B:USR1@60
            scontrol update JobId=1 TimeLimit=2
            await_snapshots
            scontrol update JobId=1 EndTime=now+1
            await_end
            """);

    assertThat(log).containsSubsequence("as SIGUSR1 asked", "TIME LIMIT", "no rank is missing");
    assertPartial("out", "", 0, 1, 2);
  }

  @Test
  void scancelKillsTheLauncherWithItsBatchShellAndTheLogSaysWhatToRun() {
    run(
        """
        submit "RUN"
        scancel 1
        await_end
        test ! -e out/profile.cubex
        recover_as_told
        """);

    assertPartial("out", "", 0, 1, 2);
  }

  @Test
  void scancelWhereTheNodesShareNoExperimentDirectory() {
    String log =
        run(
            """
            own_disks out
            submit "exec RUN"
            scancel 2
            await_end
            srun -w node01 cp -r out seen
            """);

    assertThat(log).contains("no rank is missing");
    assertPartial("seen", "", 0, 1, 2);
  }

  @Test
  void aProfileOnTheDiskOfAnotherNodeComesToTheLauncher() {
    String log = run("own_disks out; touch go; salloc -N3 -n3 RUN >log 2>&1");

    assertThat(log).contains("result", "the profile is now here too").doesNotContain("error");
    assertComplete();
  }

  @Test
  void aNodeDiesWithItsDiskWhichLaterComesBack() {
    String log =
        run(
            """
            mkdir disk
            srun -w node03 --chdir=/ mount --bind "$PWD/disk" "$PWD/out"
            CODA_CHECKPOINT_INTERVAL=1s submit 'RUN; echo "status $?"'
            await 'ls disk/snapshots/*/rank-2.snapshot'
            ip link set port3 down
            kill -KILL $(ip netns pids node03)
            await 'grep ^status log'
            cp -r out without
            cp -r disk COPY
            eval "$(sed -n 's/.*came from node03.* and run: //p' log)"
            """);

    assertThat(log).contains("rank 2 on node03 was lost", "rank 2 is missing", "status 1");
    assertPartial("without", "2", 0, 1);
    assertPartial("out", "", 0, 1, 2);
  }

  /**
   * Children die first. The kernel wakes stopped ones whose parent has died, and srun's would then
   * kill the ranks on all nodes, which a dead node cannot do.
   */
  @Test
  void theNodeOfTheLauncherDies() {
    run(
        """
        submit "exec RUN"
        kill -STOP $(ip netns pids node01)
        kill -KILL $(ip netns pids node01 | sort -rn)
        await 'ls out/snapshots/*/rank-1.snapshot out/snapshots/*/rank-2.snapshot'
        recover_as_told
        """);

    assertPartial("out", "0", 1, 2);
  }

  /** The kernel sends SIGKILL to the one process that has outgrown its memory. */
  @Test
  void aRankIsKilledForMemoryBeforeItsFirstCheckpoint() {
    String log = run("submit 'RUN; echo \"status $?\"'; kill -KILL $(cat pid1); await_end");

    assertThat(log).contains("rank 1 on node02 ended with status 137", "rank 1 is missing");
    assertThat(log).contains("status 137\n").doesNotContain("COPY");
    assertPartial("out", "1", 0, 2);
  }

  @Test
  void slurmKillsTheStepForMemory() {
    String log =
        run(
            """
            CODA_CHECKPOINT_INTERVAL=1s submit "exec RUN" --mem=500
            await_snapshots
            touch grow
            await_end
            """,
            "SelectTypeParameters=CR_CPU_Memory",
            "JobAcctGatherType=jobacct_gather/linux",
            "JobAcctGatherFrequency=1",
            "JobAcctGatherParams=OverMemoryKill");

    assertThat(log).contains("exceeded memory limit", "is partial");
    assertPartial("out", "", 0, 1, 2);
  }

  @Test
  void theSharedDiskFillsUpAndEachNodeSavesToItsOwn() {
    String log =
        run(
            """
            own_disks tmp
            mount -t tmpfs -o size=64k none out
            touch coda-rescue
            submit "exec RUN"
            cat /dev/zero >out/ballast 2>/dev/null || true
            touch go
            await_end
            profile=$(sed -n 's/^.coda. \\(.*\\) is partial.*/\\1/p' log)
            mkdir seen
            srun -w node01 cp "$profile" seen
            """);

    assertThat(log).contains("result", "No space left on device", " on node01.");
    assertPartial("seen", "", 0, 1, 2);
  }

  @Test
  void aSignalToTheStepsSavesAndLeavesTheProgramItsOwnHandler() {
    String log =
        run(
            """
            touch handle
            submit "exec RUN" --time=10 --signal=USR1@60
            scontrol update JobId=1 TimeLimit=2
            await 'grep "own handler" log && ls out/snapshots/*/rank-0.snapshot'
            await 'ls out/snapshots/*/rank-2.snapshot'
            scontrol update JobId=1 TimeLimit=10
            scancel --batch --signal=USR1 1
            await_snapshots
            touch go
            await_end
            """);

    assertThat(log).containsOnlyOnce("own handler").contains("result").doesNotContain("error");
    assertComplete();
  }

  @Test
  void aSignalToTheLauncherReachesRanksThatShareItsNode() {
    String log =
        run(
            """
            submit "exec coda run -np 3 -o out -cp classes Main" -N1
            scancel --batch --signal=USR1 1
            await_snapshots
            touch go
            await_end
            """);

    assertThat(log).containsSubsequence("as SIGUSR1 asked", "result");
    assertComplete();
  }

  @Test
  void onTheNativeDeviceBothSignalsSaveAndScancelGivesAProfile() {
    String script =
        """
        submit "exec %s"
        scancel --signal=USR1 1
        await 'ls out/snapshots/*/rank-1.snapshot out/snapshots/*/rank-2.snapshot'
        rm out/snapshots/*/*.snapshot
        scancel --batch --signal=USR1 1
        await_snapshots
        rm out/snapshots/*/*.snapshot
        scancel 1
        await_end
        """
            .formatted(Sandbox.CODA + RUN.replace("coda run", " run --device native"));

    String log = Sandbox.succeed(OpenMpi.allow(command(script))).out();

    assertThat(log).contains("as SIGUSR1 asked");
    assertPartial("out", "", 0, 1, 2);
  }

  @Test
  void aHandlerThatIsThereBeforeCodaStays() {
    // On a small heap, the first call to Coda returns only once it has finished its start.
    sandbox.withMain(
        """
        var handled = new java.util.concurrent.CountDownLatch(1);
        var usr1 = new sun.misc.Signal("USR1");
        sun.misc.Signal.handle(usr1, s -> handled.countDown());
        Coda.region("work").enter().close();
        sun.misc.Signal.raise(usr1);
        System.out.println("handled " + handled.await(30, java.util.concurrent.TimeUnit.SECONDS));
        """);

    String log = run("srun -n1 java -Xmx64m -cp classes:" + Sandbox.CODA_JAR + " Main >log 2>&1");

    assertThat(log).contains("handled true").doesNotContain("SIGUSR1");
  }

  /** Returns the job's output. */
  private String run(String script, String... configuration) {
    return Sandbox.succeed(command(script, configuration)).out();
  }

  private Command command(String script, String... configuration) {
    return SlurmCluster.shell(sandbox, FUNCTIONS + script.replace("RUN", RUN))
        .env("EXTRA_SLURM_CONF", NO_ORPHANS + "\n" + String.join("\n", configuration))
        .timeout(Duration.ofMinutes(3));
  }

  private void assertPartial(String directory, String missing, Integer... ranks) {
    Profile profile = new Profile(sandbox.file(directory + "/profile.cubex"));
    assertThat(profile.attribute("Coda::partial")).isEqualTo("true");
    assertThat(profile.attribute("Coda::missing_ranks")).isEqualTo(missing);
    assertThat(profile.visitsOfRegion("work")).containsOnlyKeys(ranks);
  }

  private void assertComplete() {
    assertThat(sandbox.profile().attribute("Coda::partial")).isNotEqualTo("true");
    assertThat(sandbox.profile().visitsOfRegion("work")).containsOnlyKeys(0, 1, 2);
  }
}
