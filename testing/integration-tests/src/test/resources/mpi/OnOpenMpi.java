import java.nio.IntBuffer;
import mpi.*;

/** A program for Open MPI's own binding, on two ranks. With an argument, rank 1 aborts. */
public class OnOpenMpi {
  public static void main(String[] args) throws Exception {
    MPI.InitThread(args, MPI.THREAD_FUNNELED);
    int rank = MPI.COMM_WORLD.getRank();
    IntBuffer from = MPI.newIntBuffer(1);
    Request receive = MPI.COMM_WORLD.iRecv(from, 1, MPI.INT, 1 - rank, 0);
    MPI.COMM_WORLD.send(new int[] {work(rank)}, 1, MPI.INT, 1 - rank, 0);
    receive.waitFor();
    int[] sum = {from.get(0)};
    MPI.COMM_WORLD.allReduce(sum, 1, MPI.INT, MPI.SUM);
    System.out.println("sum " + sum[0]);
    if (args.length > 0 && rank == 1) {
      MPI.COMM_WORLD.abort(7);
    }
    MPI.COMM_WORLD.barrier();
    MPI.Finalize();
  }

  static int work(int rank) {
    int sum = 0;
    for (int i = 0; i <= rank + 3; i++) {
      sum += i;
    }
    return sum;
  }
}
