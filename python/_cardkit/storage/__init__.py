"""What users store: text files, JSON and records."""
