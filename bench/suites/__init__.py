"""One module to a suite. Each has `sections()`, which lists its tables without running them."""
