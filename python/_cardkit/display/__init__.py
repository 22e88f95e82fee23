"""Pictures, tables and figures."""
