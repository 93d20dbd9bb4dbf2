"""The differences that history keeps lead there and back, and are about as small as the edit."""

import copy
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rushlight.campaign.book.database import Damage
from rushlight.campaign.book.json_diff import Unparsed, applied, compact, differences

VALUES = st.recursive(
    st.none() | st.integers(0, 2),
    lambda inner: (
        st.lists(inner, max_size=6) | st.dictionaries(st.sampled_from("abc"), inner, max_size=3)
    ),
    max_leaves=12,
)


def stored_changes(before, after):
    return json.loads(compact(differences({"field": before}, {"field": after})))


@given(VALUES, VALUES)
def test_differences_lead_there_and_back(before, after):
    values = {"field": copy.deepcopy(before)}
    changes = stored_changes(values["field"], after)
    values = applied(values, changes)
    assert values == {"field": after}
    values = applied(values, changes, backwards=True)
    assert values == {"field": before}


@given(st.lists(VALUES, max_size=4), st.lists(VALUES, max_size=4))
def test_unparsed_values_change_as_parsed_ones_do(before, after):
    old, new = ([Unparsed(compact(item)) for item in items] for items in (before, after))
    changes = stored_changes(old, new)
    assert json.loads(compact(applied({"field": old}, changes))) == {"field": after}
    assert json.loads(compact(applied({"field": new}, changes, backwards=True))) == {
        "field": before
    }


@given(st.sets(st.sampled_from("abcdef")), st.sets(st.sampled_from("abcdef")))
def test_keys_come_and_go_singly_and_keep_their_order(old, new):
    before, after = dict.fromkeys(sorted(old)), dict.fromkeys(sorted(new))
    changes = stored_changes(before, after)
    assert {change["path"][1] for change in changes} == old ^ new
    assert list(applied({"field": before}, changes)["field"]) == list(after)
    assert list(applied({"field": after}, changes, backwards=True)["field"]) == list(before)


def edited(text, letters, rng):
    at = rng.choice([0, len(text), rng.randrange(len(text)), rng.randrange(len(text))])
    new = "".join(rng.choices(letters, k=rng.randrange(30)))
    return text[:at] + new + text[at + rng.randrange(30) :]


@pytest.mark.parametrize("letters", ["a", "ab", "a" * 300 + "\n", 'abc "\\\n鍵🎲'])
def test_splices_match_a_twin_that_edits_letter_by_letter(letters):
    rng = random.Random(1)
    for _ in range(150):
        before = after = "".join(rng.choices(letters, k=rng.randrange(250, 5000)))
        for _ in range(rng.randrange(1, 6)):
            after = edited(after, letters, rng)
        changes, twin = stored_changes(before, after), list(before)
        for change in changes:
            assert "".join(twin.pop(change["offset"]) for _ in change["before"]) == change["before"]
            for letter in reversed(change["after"]):
                twin.insert(change["offset"], letter)
        assert "".join(twin) == applied({"field": before}, changes)["field"] == after
        assert applied({"field": after}, changes, backwards=True) == {"field": before}


def test_edits_far_apart_do_not_store_what_lies_between():
    lines = [f"room {number} is dark\n" for number in range(5000)]
    after = ["A title\n", *lines[:1234], *lines[1235:4000], "new\n", *lines[4000:], "The end\n"]
    assert len(compact(stored_changes("".join(lines), "".join(after)))) < 400


@pytest.mark.parametrize("found", ["x" * 300 + "?", "short", None])
def test_a_splice_that_does_not_fit_is_damage(found):
    for changes in (
        stored_changes("x" * 300 + "!", "x" * 300),
        stored_changes("x" * 400, "x" * 401),
    ):
        with pytest.raises(Damage):
            applied({"field": found}, changes)
