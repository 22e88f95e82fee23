"""The `table` command of both games, which follows a deal that is played with real cards."""
