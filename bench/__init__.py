"""The benchmark. Its method and figures are in docs/speed.md."""
