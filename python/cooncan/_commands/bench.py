"""`bench`."""

from _cardkit.cli.bench import bench_command

bench = bench_command("cooncan", ("melds", "odds", "solving", "states", "native"))
