"""One table of commands for each vendor. `nocbench.ip.commands.patterns` describes the notation."""
