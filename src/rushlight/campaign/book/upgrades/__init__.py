"""The steps between formats, each under the number of the format that it upgrades."""

from rushlight.campaign.book.upgrades import format_1_to_2

STEPS = {1: format_1_to_2.STEP}
