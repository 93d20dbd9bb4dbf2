"""Exact odds and self-play. The fast loops see only tables, which the rules fill in."""
