"""The window in larger text."""


def test_a_text_size_is_found_by_its_name_and_then_marked(user):
    user.command("very large")
    user.command("theme and text size")
    rows = user.named("Theme and text size").rows
    assert [row.title for row in rows if row.detail == "in use"] == ["Dark theme", "Very large text"]


def test_in_larger_text_a_mob_goes_by_first_names(user):
    user.command("start dawn")
    assert user.named("Side 1").rows[0].title == "★ Maren Holds-the-Ford"
    user.command("very large")
    assert user.named("Side 1").rows[0].title == "★ Maren"


def test_in_larger_text_check_in_gives_a_name_a_line_of_its_own(user):
    user.command("very large")
    user.press("Ctrl+7")
    first = user.named("Expected").rows[0]
    assert (first.caption, first.detail.partition("  ")[0]) == ("", "never printed")
