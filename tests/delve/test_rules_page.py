"""The manual's page of delving rules."""

from dataclasses import asdict

from campaign_play import Table
from web_table import table_of

from rushlight.campaign.book import Book
from rushlight.dungeon.model import Procedures


def test_every_procedure_is_listed_with_its_default(tmp_path):
    book = Book.create(tmp_path / "keep.rushlight", Table().campaign)
    with book, table_of(book, tmp_path) as table:
        assert "?game=delving-rules" in table.page("/prepare/rules")
        page = table.page("/prepare/rules?game=delving-rules")
    for key, default in asdict(Procedures()).items():
        assert f"<td><code>{key}</code></td>\n<td>{default}</td>" in page
