from steward_core.text.lines import numbered
from steward_core.text.tables import cells, tables, with_cell


def test_padding_and_outer_pipes_count_for_nothing():
    assert cells("|  a | b\\|c   |  ") == cells("a|b\\|c") == ["a", "b\\|c"]
    assert cells("| a | |") == ["a", ""]


def test_a_table_needs_its_row_of_dashes_and_ends_with_its_pipes():
    [table] = tables(numbered(["x | y", "", "| a | b |", "|:-|--:|", "| 1 |", "", "| 2 | 3 |"]))

    assert table.header == (3, ["a", "b"])
    assert [(row.line, row.cell(0), row.cell(1)) for row in table.rows] == [(5, "1", "")]


def test_a_replaced_cell_keeps_the_padding_of_its_row():
    assert with_cell("| 1 | proposed |", 1, "open") == "| 1 | open |"
    assert with_cell("| 1   | proposed |", 1, "open") == "| 1   | open     |"
