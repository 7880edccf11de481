import json
from argparse import Namespace

import pytest

from pressroom.cli.taken import read
from specs.errors import BadInput


async def printed(path, capsys, *, as_json):
    assert await read(Namespace(path=path, json=as_json, speaker_notes=False, hidden=False)) == 0
    return capsys.readouterr().out


async def test_read_prints_the_passages_and_tables_of_a_file(tmp_path, capsys):
    (path := tmp_path / "a.md").write_text("It is heavy.\n\n|Part|Mass (kg)|\n|-|-|\n|Hull|12.5|\n|Mast|3|\n")
    taken = json.loads(await printed(path, capsys, as_json=True))
    (passage,), (table,) = taken["passages"], taken["tables"]
    assert (passage["place"], passage["text"], taken["notices"]) == ("line 1", "It is heavy.", [])
    assert (table["columns"][1]["name"], table["columns"][1]["unit"]) == ("Mass", "kg")
    assert table["rows"] == [["Hull", "12.5"], ["Mast", "3"]]
    assert "Hull | 12.5" in await printed(path, capsys, as_json=False)


async def test_read_refuses_a_damaged_file_but_only_names_it_among_others(tmp_path, capsys):
    (tmp_path / "a.md").write_text("It is fine.")
    (tmp_path / "b.pdf").write_text("damaged")
    assert "Notice: b.pdf cannot be read" in await printed(tmp_path, capsys, as_json=False)
    with pytest.raises(BadInput, match="cannot be read"):
        await printed(tmp_path / "b.pdf", capsys, as_json=False)


async def test_read_prints_cells_as_the_file_has_them_with_their_values_beside_them(tmp_path, capsys):
    (path := tmp_path / "a.csv").write_text("Year;Day;Mass\nFY2023;15/01/2023;1.234,5\nFY2024;16/01/2024;0,1\n")
    (table,) = json.loads(await printed(path, capsys, as_json=True))["tables"]
    assert table["rows"][0] == ["FY2023", "2023-01-15", "1.234,5"]
    assert table["values"][0] == [2023, None, 1234.5]
    assert "0,1 [0.1]" in await printed(path, capsys, as_json=False)
