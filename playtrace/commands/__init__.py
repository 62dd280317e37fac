"""One function for each command: `run_NAME(options)` gives the exit status, or None for done."""
