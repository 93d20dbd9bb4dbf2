import pytest

from rushlight.files.names import stem_for


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Łucja's Straße", "łucja-s-strasse"),
        ("../a\\b:c.", "a-b-c"),
        ("", "party"),
        ("x" * 80, "x" * 50),
        ("x" * 49 + " and more", "x" * 49),
        (" NUL. ", "nul-party"),
        ("Aux", "aux-party"),
        ("prn", "prn-party"),
        ("COM1", "com1-party"),
        ("lpt²", "lpt²-party"),
        ("Conan", "conan"),
        ("con.txt", "con-txt"),
        ("com10", "com10"),
    ],
)
def test_a_title_gives_a_stem_that_every_system_takes(name, stem):
    assert stem_for(name, "party") == stem
