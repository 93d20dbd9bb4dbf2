"""The campaign file: the state, the history that undoes it, and the journal, in one SQLite file."""

from rushlight.campaign.book.backup_files import Backup, unreadable_copies
from rushlight.campaign.book.backup_list import backups
from rushlight.campaign.book.book import AlreadyDone, Book
from rushlight.campaign.book.database import FORMAT, Newer, Unreadable
from rushlight.campaign.book.journal import Line
from rushlight.campaign.book.json_export import export_json, import_json
from rushlight.campaign.book.restoring import fault_in, restore, restored_words

__all__ = [
    "FORMAT",
    "AlreadyDone",
    "Backup",
    "Book",
    "Line",
    "Newer",
    "Unreadable",
    "backups",
    "export_json",
    "fault_in",
    "import_json",
    "restore",
    "restored_words",
    "unreadable_copies",
]
