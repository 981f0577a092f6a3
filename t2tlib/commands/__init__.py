"""One module per `t2t` command, each with `configure(parser)` and `run(args)`.

Heavy imports belong inside `run`, so that `t2t --help` answers at once.
"""
