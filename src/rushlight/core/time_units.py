"""Spans of time, in the minutes that a campaign's clock counts."""

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
