"""An untidy simulated table, and a judge of whatever scores it. `python -m tests.untidy --help` runs it."""
