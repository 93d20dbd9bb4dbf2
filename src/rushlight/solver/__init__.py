"""Exact odds and self-play. Fast code knows no rules: it works on tables built from them."""
