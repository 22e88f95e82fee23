"""What both terminal games are made of. Only `terminal` knows Textual."""
