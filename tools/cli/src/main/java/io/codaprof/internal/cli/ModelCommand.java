package io.codaprof.internal.cli;

import picocli.CommandLine.Command;

/** {@code coda model}, which only groups its subcommands. */
@Command(
    name = "model",
    description = "Makes a performance model from profiles, and predicts with it.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      ModelGenerateCommand.class,
      ModelRankCommand.class,
      ModelEvalCommand.class,
      ModelExplainCommand.class,
      ModelCheckCommand.class
    },
    footer = {"  coda model generate runs -o cg.model", "  coda model eval cg.model p=1024"})
final class ModelCommand {}
