"""What the two games share. Private: nothing here knows either game."""
