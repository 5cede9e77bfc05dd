import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.journal.markdown import linked_titles, render, retitle_links
from campaign.journal.merging import merge


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[run](javascript:alert(1))",
        "![map](https://example.com/map.png)",
        "[[<img src=x>]]",
    ],
)
def test_text_never_runs_or_loads_anything(text):
    html = render(text)
    assert "<script" not in html and "<img" not in html and 'href="javascript' not in html


def test_a_table_carries_no_inline_style():
    html = render("| Loot | Gold |\n|---|--:|\n| Ring | 50 |")
    assert "<td>50</td>" in html


def test_links_are_found_however_they_are_typed_but_not_in_code():
    text = "[[ Élan’s  MILL ]], [[Brann|the smith]] and `[[not this]]`"
    assert linked_titles(text) == {"elan's mill", "brann"}


def test_retitling_keeps_a_links_own_words():
    assert retitle_links("[[brann|the smith]] [[Bran]]", "Brann", "Odo") == "[[Odo|the smith]] [[Bran]]"


def test_edits_of_different_lines_merge_quietly():
    assert merge("a\nb\nc", "A\nb\nc", "a\nb\nC\nd") == ("A\nb\nC\nd", False)


def test_two_people_adding_at_the_end_both_keep_their_lines():
    assert merge("a", "a\ntheirs", "a\nmine") == ("a\ntheirs\nmine", False)


def test_edits_of_one_line_keep_both_and_say_so():
    assert merge("a\nb", "a\ntheirs", "a\nmine") == ("a\ntheirs\nmine", True)


lines = st.lists(st.sampled_from("abcdefgh"), max_size=8)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(lines, lines, lines)
def test_a_merge_never_drops_a_line_that_someone_wrote(base, theirs, mine):
    merged = merge("\n".join(base), "\n".join(theirs), "\n".join(mine)).text.splitlines()
    assert (set(theirs) | set(mine)) - set(base) <= set(merged)
