"""Results with several winners or none reach every page and view."""

from logs.live import LiveSession
from logs.sessions.queries import Filters, compare_groups
from logs.sessions.store import refresh_summaries
from tests.support.pages import labelled, page, press, run, words
from tests.support.tabletop import TABLE, seated

DIARY = """Date,Players,Minutes,Result,Difficulty
2026-05-02,"Kit, Lou",48,Lost,hard
2026-05-09,"Kit, Lou",61,Won,easy
2026-05-16,"Kit, Mo",55,Won,easy
"""
SEATS = "game,player,team,score,colour\n1,Kit,N,9,red\n1,Lou,E,4,blue\n1,Mo,N,9,white\n"


def test_compare_has_the_share_that_a_table_won_and_filters_by_a_detail(cli, file):
    cli("import", file(DIARY, "flood.csv"))
    told = words(page("compare", rules="flood"))
    assert ("Won by the table" in told, "2 of 3" in told, "48, 61, 55" in told, "Stale" in told) == (
        True,
        True,
        True,
        False,
    )
    assert "2 of 2" in words(page("compare", rules="flood", detail="Difficulty: easy"))
    assert words(page("sessions", search="hard")).count("flood, game") == 1


def test_every_page_shows_a_session_with_only_a_result(cli, file):
    (stored,) = cli("import", file(SEATS), "--json").json
    assert (stored["rounds"], stored["winners"], stored["winner"]) == (None, ["Kit", "Mo"], None)
    assert "Kit 9, Lou 4, Mo 9 · Kit and Mo won" in words(page("sessions"))
    told = words(page("dashboard", session=stored["id"]))
    assert ("Kit and Mo (N) won." in told, "colour: blue" in told, "no figures by round" in told) == (
        True,
        True,
        True,
    )
    for name, view in (
        ("replay", ""),
        ("record", "finish"),
        ("record", "fix"),
        ("record", "forms"),
        ("lab", "what-if"),
    ):
        assert not page(name, session=stored["id"], view=view).error
    assert set(cli("metrics", stored["id"], "--json").json.values()) == {None}


def test_the_views_have_each_players_result_and_details(cli, file, database):
    (stored,) = cli("import", file(SEATS, "quay.csv"), "--json").json
    with database.reading() as connection:
        players, details, figures = (
            connection.execute(
                f"SELECT {columns} FROM {view} WHERE session = ? ORDER BY ALL", [stored["id"]]
            ).fetchall()
            for view, columns in (
                ("session_players", "seat, player, team, final, result"),
                ("session_details", "player, name, value"),
                ("session_figures", "game_name, rounds, winning_score, margin, minutes"),
            )
        )
    assert players == [(1, "Kit", "N", 9, "won"), (2, "Lou", "E", 4, "lost"), (3, "Mo", "N", 9, "won")]
    assert (details[1], figures) == (("Lou", "colour", "blue"), [("quay", None, 9, 5, None)])


def test_the_finish_view_takes_several_winners(database):
    session = seated(database, "score-pad", "Ada seat; Bo seat; Cy seat; Ada add value=3")
    app = page("record", session=session, view="finish")
    labelled(app.selectbox, "Result").set_value("Several won together")
    assert "Choose the winners" in words(press(run(app), "End the session"))
    labelled(app.multiselect, "Who won").set_value(["Ada", "Cy"])
    press(app, "End the session")
    played = LiveSession(database, session).current().replay
    refresh_summaries(database)
    (group,) = compare_groups(database, Filters([played.game.rules.version_key()]), "rounds")
    assert (played.winners, group.seat_wins) == (["Ada", "Cy"], {1: 1, 3: 1})


def test_the_view_of_tracks_marks_what_is_unsure(database):
    fight = "1 Ada fight target=Bo loser=Bo; Bo retreat to=E1"
    script = f"{TABLE}; {fight}; 1 Bo stay; 2 Ada stay; Bo observe health=10"
    session = seated(database, script=script)
    query = "SELECT round, player, track, value FROM round_tracks WHERE session = ? AND unsure"
    with database.reading() as connection:
        assert connection.execute(query, [session]).fetchall() == [(1, "Bo", "health", 10)]
