package io.codaprof.internal.cube;

import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import java.io.IOException;

/**
 * The member that tells {@code cube_remap2} how to split the metric {@code time}. Each call path's
 * exclusive time goes to exactly one leaf, chosen by its own region. Other metrics are not named
 * here, so the tool carries them over.
 */
final class RemappingSpec {
  /**
   * {@link TimeClass#of} in CubePL, with MPI split further: one flag per call path and share. An
   * inferred MPI call has no role, so names count too.
   */
  private static final String CLASSIFY =
      """
      {
        global(coda_computation); global(coda_waiting); global(coda_io); global(coda_mpi);
        global(coda_mpi_startup); global(coda_mpi_finalize); global(coda_mpi_point2point);
        global(coda_mpi_collective); global(coda_mpi_barrier); global(coda_mpi_one_sided);
        global(coda_mpi_io); global(coda_mpi_other); global(coda_mpi_serialization);
        ${path} = 0;
        while (${path} < ${cube::#callpaths}) {
          ${callee} = ${cube::callpath::calleeid}[${path}];
          ${name} = ${cube::region::name}[${callee}];
          ${role} = ${cube::region::role}[${callee}];
          ${paradigm} = ${cube::region::paradigm}[${callee}];
          if (${paradigm} eq "MPI_PARADIGM") {
            ${coda_mpi}[${path}] = 1;
            if (${name} =~ /^MPI_Init(_thread)?$/) {
              ${coda_mpi_startup}[${path}] = 1;
            } elseif (${name} eq "MPI_Finalize") {
              ${coda_mpi_finalize}[${path}] = 1;
            } elseif (${name} eq "SERIALIZATION") {
              ${coda_mpi_serialization}[${path}] = 1;
            } elseif ((${role} eq "barrier") or (${name} eq "MPI_Barrier")) {
              ${coda_mpi_barrier}[${path}] = 1;
            } elseif ((${role} =~ /^(one2all|all2one|all2all|other collective)$/)
                or (${name} =~ /^MPI_(Bcast|Scan|Reduce(_scatter)?|Allreduce|(Gather|Scatter|Allgather|Alltoall)v?)$/)) {
              ${coda_mpi_collective}[${path}] = 1;
            } elseif ((${role} eq "point2point")
                or (${name} =~ /^MPI_((B|S|R|I|Ib|Is|Ir)send|Send|Recv|Irecv|Sendrecv(_replace)?)$/)
                or (${name} =~ /^MPI_((Wait|Test)(all|any|some)?|Probe|Iprobe|Start|Startall)$/)) {
              ${coda_mpi_point2point}[${path}] = 1;
            } elseif (${role} =~ /^(rma|atomic)$/) {
              ${coda_mpi_one_sided}[${path}] = 1;
            } elseif (${role} =~ /^IO_ROLE/) {
              ${coda_mpi_io}[${path}] = 1;
            } else {
              ${coda_mpi_other}[${path}] = 1;
            };
          } elseif (${role} eq "WAIT_ROLE") {
            ${coda_waiting}[${path}] = 1;
          } elseif ((${paradigm} eq "IO_PARADIGM") or (${role} =~ /^IO_ROLE/)) {
            ${coda_io}[${path}] = 1;
          } else {
            ${coda_computation}[${path}] = 1;
          };
          ${path} = ${path} + 1;
        };
        return 0;
      }
      """
          .replace("SERIALIZATION", Inferred.Cause.SERIALIZATION.region().name())
          .replace("MPI_PARADIGM", RegionDef.PARADIGM_MPI)
          .replace("WAIT_ROLE", RegionDef.ROLE_WAIT)
          .replace("IO_PARADIGM", RegionDef.PARADIGM_IO)
          .replace("IO_ROLE", RegionDef.ROLE_IO);

  private RemappingSpec() {}

  /** Adds the member, unless the file has no time to split. */
  static void write(TarWriter tar, CubeDefinitions definitions) throws IOException {
    if (!definitions.hasMetric("time")) {
      return;
    }
    tar.begin("remapping.spec", 0);
    XmlOutput xml = new XmlOutput(tar);
    xml.markup("<doc><mirrors></mirrors></doc>\n<metrics>\n<metric>");
    describe(xml, "time", "Time", "Time on all threads");
    beginShare(xml, "computation", "Computation", "Time outside MPI, waiting and I/O");
    xml.markup("<cubeplinit>").markup(CLASSIFY).markup("</cubeplinit></metric>").endLine();
    beginShare(xml, "mpi", "MPI", "Time in MPI calls");
    share(xml, "mpi_startup", "Start-up", "Time in MPI_Init");
    share(xml, "mpi_point2point", "Point-to-point", "Time to send, receive and complete messages");
    share(xml, "mpi_collective", "Collective", "Time in collectives that move data");
    share(xml, "mpi_barrier", "Barrier", "Time in barriers");
    share(xml, "mpi_one_sided", "One-sided", "Time in remote memory access");
    share(xml, "mpi_io", "MPI I/O", "Time in the file operations of MPI");
    share(xml, "mpi_finalize", "Finalize", "Time waiting for the other ranks at the end");
    share(xml, "mpi_serialization", "Serialization", "Estimate: time in Java serialization");
    share(xml, "mpi_other", "Other", "Time in all other MPI calls");
    xml.markup("</metric>").endLine();
    share(xml, "waiting", "Waiting", "Time waiting for other threads");
    share(xml, "io", "I/O", "Time in input and output");
    xml.markup("</metric>\n</metrics>\n").flush();
    tar.end(TarWriter.TEXT_FILLER);
  }

  private static void share(XmlOutput xml, String key, String title, String description)
      throws IOException {
    beginShare(xml, key, title, description);
    xml.markup("</metric>").endLine();
  }

  private static void beginShare(XmlOutput xml, String key, String title, String description)
      throws IOException {
    xml.markup("<metric type=\"PREDERIVED_EXCLUSIVE\">");
    describe(xml, "time_" + key, title, description);
    xml.element("cubepl", "${coda_" + key + "}[${calculation::callpath::id}] * metric::time(e)")
        .endLine();
  }

  private static void describe(XmlOutput xml, String name, String title, String description)
      throws IOException {
    xml.element("disp_name", title).element("uniq_name", name).element("dtype", "DOUBLE");
    xml.element("uom", "sec").element("url", "").element("descr", description).endLine();
  }
}
