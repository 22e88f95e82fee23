"""`bench`."""

from _cardkit.cli.bench import bench_command

bench = bench_command("milesolver", ("moves", "states"))
