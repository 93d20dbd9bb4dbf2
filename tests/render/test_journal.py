from typing import get_args

import pytest
from markdown_it import MarkdownIt

from rushlight.campaign.act import Kind
from rushlight.campaign.book import Line
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.render.journal import journal_markdown

CAMPAIGN = MarpgCampaign(name="The Marches")


def test_the_story_goes_by_day_with_rulings_and_secrets_marked():
    lines = [
        Line(1, 480, "story", "It rains.", True),
        Line(2, 540, "ruling", "The bridge holds.", True),
        Line(3, 1500, "note", "They are followed.", False),
    ]
    assert journal_markdown(CAMPAIGN, lines).split("\n\n")[2:] == [
        *("## Day 1", "### 08:00", "It rains.", "### 09:00", "**Ruling:** The bridge holds."),
        *("## Day 2", "### 01:00", "> *(GM only)* They are followed.\n"),
    ]


@pytest.mark.parametrize("kind", get_args(Kind))
@pytest.mark.parametrize(
    "text",
    ["<b>x</b> &amp;", "![a](b) *c* `d` ~~e~~", "1. a\n2) b", "a\n===\n\n# b\n- c", "---", "a\\"],
)
def test_text_stays_text(kind, text):
    markdown = journal_markdown(CAMPAIGN, [Line(1, 0, kind, text, True)])
    *_, last = (t for t in MarkdownIt().enable("strikethrough").parse(markdown) if t.children)
    read = " ".join(token.content for token in last.children if token.type == "text")
    assert read.removeprefix(" Ruling:").split() == text.split()
