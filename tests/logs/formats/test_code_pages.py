"""Sheets that are not UTF-8, with only their players' names to show what they are."""

import pytest

from logs.formats.tables.encoding import decode
from tests.support.sheets import read

WESTERN = [
    "Zoë Chloé Hélène François Léa Anaïs Jérôme Benoît Émile Noël Agnès Geneviève Maëlle Loïc André Inès",
    "Jürgen Björn Jörg Müller Sören Käthe Günther Schröder Krüger Weiß Jäger Rüdiger",
    "José María Iñigo Ramón Sofía Jesús Raúl Begoña Martín Ángel Muñoz Andrés Inés Lucía Óscar",
    "João Conceição Gonçalo Simões Inês Antônio Sebastião Lúcia",
    "Søren Bjørn Håkan Åsa Jørgen Mærsk Päivi Østergaard Göran",
    "Niccolò Nicolò Mosè",
]
NAMES = [
    *((page, names) for page in ("cp1252", "mac_roman") for names in WESTERN),
    ("cp1252", "Guðrún Þór Sigurður Davíð"),
    ("cp1250", "Jiří Tomáš Věra Zdeněk Kateřina Lukáš Šárka Přemysl Vojtěch Dvořák Růžena Soňa Aleš"),
    ("cp1250", "Ondřej Matěj Eliška Kristýna Anežka Kučera Černý Čeněk Láďa Štěpán Žofie Novotný Kočka"),
    ("cp1250", "Łukasz Michał Paweł Małgorzata Staś Bożena Jędrzej Woźniak Kamiński Bąk Wiśniewski Żaneta"),
    ("cp1250", "Gergő Győző Szűcs Petrović Đorđe Ľubica"),
    ("cp1254", "Ayşe Çağrı Barış İsmail Gökçe Oğuz Pınar Şule Yiğit Aslı Tuğba Ömür Işıl Yıldız Doğan Anıl"),
    ("cp1251", "Иван Ольга Сергей Маша Дмитрий Юля Пётр Наташа Андрій Оля"),
    ("cp1253", "Γιώργος Μαρία Νίκος Ελένη Κώστας Δημήτρης Σοφία"),
]


def misread(names, page):
    text = "round,player,points\n" + "".join(f"1,{name},3\n" for name in names)
    return decode(text.encode(page))[0] != text


@pytest.mark.parametrize(("page", "names"), NAMES, ids=[f"{page}-{at}" for at, (page, _) in enumerate(NAMES)])
def test_one_name_is_enough_and_more_do_no_harm(page, names):
    names = names.split()
    tables = [["Kit", *names[at : at + size]] for size in (1, 2, 4, 20) for at in range(len(names))]
    assert [table for table in tables if misread(table, page)] == []


@pytest.mark.parametrize("page", ["cp1252", "mac_roman"])
@pytest.mark.parametrize(
    "note", ["Kit’s turn", "O’Neil", "“too long”", "slow – but fun", "fun—but slow", "£5", "hm…", "à la fin"]
)
def test_punctuation_is_not_taken_for_letters(page, note):
    assert not misread([note], page)


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("cp932", "さくら たろう ゆうき 田中 山田さん ケンジ"),
        ("gbk", "王伟 李娜 张敏 刘洋 陈静 玩家 分数"),
        ("big5", "王偉 李娜 張敏 劉洋 陳靜"),
        ("cp1255", "דוד שרה משה רחל"),
        ("cp949", "김민수 이서연 박지훈 최유진 정하늘"),
    ],
)
def test_scripts_without_capitals(page, names):
    assert not misread(names.split(), page)


def test_a_name_that_two_pages_spell_plausibly_goes_with_its_company():
    assert not misread(["Øyvind", "Søren"], "mac_roman")
    assert not misread(["Naďa", "Jiří"], "cp1250")


def test_the_guess_is_told():
    (reading,) = read("Round,Jiří,Věra\n1,3,4\n".encode("cp1250"))
    assert reading.replay.players == ["Jiří", "Věra"]
    assert "was read as cp1250. If a name looks wrong, save it as CSV UTF-8." in reading.notices[0]
