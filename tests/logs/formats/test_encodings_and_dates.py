"""Text is UTF-8, UTF-16 or Western, unless its encoding is named. Every kind of file reads a date alike."""

import pytest

NAMES = ["Noè", "Zoë Chloé", "Jürgen Weiß", "Iñigo José", "Søren Åsa", "João Inês", "Kit’s"]
MIXED = "Иванé →Nguyễn Ñ✓"


def sheet(names):
    return "round,player,points\n" + "".join(f"1,{name},3\n" for name in ["Kit", *names.split()])


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_western_names_are_read_and_the_code_page_is_told(cli, file, names, encoding):
    done = cli("import", file(sheet(names).encode(encoding)), "--json")
    assert done.json[0]["players"] == ["Kit", *names.split()]
    assert ("read as Western" in done.err) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Jiří Věra"),
        ("cp1251", "Иван Ольга"),
        ("cp932", "さくら 田中"),
        ("mac_roman", "José"),
        ("utf-16-le", "Lou"),
    ],
)
def test_any_other_encoding_is_named_by_the_person(cli, file, encoding, names):
    path = file(sheet(names).encode(encoding))
    assert "--encoding" in cli("check", path).err
    assert cli("import", path, "--encoding", encoding, "--json").json[0]["players"] == ["Kit", *names.split()]


@pytest.mark.parametrize("name", MIXED.split())
def test_sound_utf_8_is_never_taken_for_western(cli, file, name):
    assert cli("import", file(sheet(name)), "--json").json[0]["players"] == ["Kit", name]


def test_a_ruleset_keeps_its_accent(cli, file):
    path = file('id = "ark"\ngame = "custom"\ntitle = "Noè"\n'.encode("cp1252"), "ark.toml")
    assert 'title = "Noè"' in cli("rules", path).out


@pytest.mark.parametrize(
    "text", ["20260304", "2026-03-04", "2026/3/4", "4.3.2026", "4 March 2026", "Mar 4, 2026", "46085"]
)
def test_a_date_is_the_same_in_a_log_in_shorthand_and_in_a_score_sheet(cli, file, text):
    files = [
        file(f'player,action,value,date\n,rules,score-pad,"{text}"\nKit,seat,,\n', "log.csv"),
        file(f"rules score-pad\ndate {text}\nplayers Lou\n", "short.txt"),
        file(f'Date,Mo,Nia\n"{text}",3,4\n', "scores.csv"),
    ]
    assert [session["date"] for session in cli("import", *files, "--json").json] == ["2026-03-04"] * 3
