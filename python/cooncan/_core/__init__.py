"""The compiled modules, built from `src/cooncan_core`."""
