"""What STREUSLE demands of a sentence, stated apart from the product's own rules."""

import re
from collections import defaultdict

TAGGING = re.compile("(O|B(o|bi+|I)*I)+")
VERBAL = re.compile(r"V\.(VID|IAV|VPC\.(full|semi)|LVC\.(full|cause))")
UPOS_OF = {
    "N": "NOUN PROPN SYM X",
    "V": "VERB",
    "P": "ADP ADV SCONJ",
    "DISC": "ADP ADV SCONJ NOUN PROPN",
    "PRON": "PRON NOUN PROPN",
    "PRON.POSS": "PRON",
    "POSS": "PART",
    "ADJ": "ADJ VERB",
    "ADV": "ADV PART",
    **{same: same for same in ("AUX", "CCONJ", "DET", "INTJ", "NUM", "PUNCT", "SCONJ", "SYM", "X")},
}
SCENE_ONLY = "p.(Recipient|Experiencer|Stimulus|Originator|SocialRel|Org|OrgMember|Ensemble)"


def rows(text):
    return [line.split("\t") for line in text.split("\n") if re.match(r"\d+\t", line)]


def grouped(numbers, strength):
    groups = defaultdict(list)
    for place, number in numbers.items():
        groups[number].append(place)
    return {tuple(words): strength for words in groups.values() if len(words) > 1}


def expressions_in_tags(letters):
    """The MWEs that a sequence of O B I_ I~ and their small forms spells."""
    assert TAGGING.fullmatch("".join(letter[0] for letter in letters))
    strong, weak, last = {}, {}, {}
    for place, letter in enumerate(letters):
        before = last[letter.islower()] if letter[0] in "Ii" else None
        strong[place] = strong[before] if letter.endswith("_") else place
        weak[place] = place if before is None else weak[before]
        last[letter.islower()] = place
    return {**grouped(weak, "weak"), **grouped(strong, "strong")}


def check_word(row):
    assert "_" not in (row[3], row[7])
    assert row[2] != "_" or (row[3], row[7]) == ("X", "goeswith")


def check_entry(words, category, scene, function):
    """The labels are `_` where there are none."""
    lemma, upos, xpos = words[0][2:5]
    if len(words) > 1:
        assert category in {*UPOS_OF, "PP", "INF", "INF.P"} - {"V"} or VERBAL.fullmatch(category)
    elif category.startswith("INF"):
        assert xpos == "TO" or (lemma, upos) == ("for", "SCONJ")
    elif (lemma, upos, category) != ("be", "AUX", "V"):
        assert upos in UPOS_OF[category].split()
    if category == "N":
        allowed = r"(n\.[A-Z]+|\?\?) _"
    elif category[0] == "V":
        allowed = r"(v\.[a-z]+|\?\?) _"
    elif category in ("P", "PP", "INF.P", "POSS", "PRON.POSS"):
        allowed = r"p\.\w+ p\.\w+|\?\? _" + (r"|`\$ `\$" if "POSS" in category else "")
    else:
        allowed = "_ _"
    assert re.fullmatch(allowed, f"{scene} {function}")
    assert not re.fullmatch(SCENE_ONLY, function)


def read_tags(sentence):
    """The MWEs of a sentence of 9-column tags, having checked it."""
    plain = {"Ī": "I_", "Ĩ": "I~", "ī": "i_", "ĩ": "i~"}
    assert all(row[4].partition("-")[2] == row[7] for row in sentence)
    assert not any(row[7] for row in sentence if row[4][0] in "Īī")
    return expressions_in_tags([plain.get(row[4][0], row[4][0]) for row in sentence])


def read_lex(sentence):
    """The MWEs of a sentence of CoNLL-U-Lex, having checked it."""
    found, order = {}, []
    for strength, column in (("weak", 15), ("strong", 10)):
        cells = {n: row[column] for n, row in enumerate(sentence) if row[column] != "_"}
        for words in grouped({n: cell.split(":")[0] for n, cell in cells.items()}, strength):
            found[words] = strength
            order.append((words[0], strength, [cells[n] for n in words]))
    for number, (_, _, cells) in enumerate(sorted(order), 1):
        assert cells == [f"{number}:{n + 1}" for n in range(len(cells))]
    assert found == expressions_in_tags([row[18].split("-")[0] for row in sentence])
    for place, row in enumerate(sentence):
        check_word(row)
        starting = {found[own]: [sentence[n] for n in own] for own in found if own[0] == place}
        assert row[17] == (" ".join(word[2] for word in starting.get("weak", [])) or "_")
        if row[18][1:2] == "_":
            assert row[11:15] == ["_"] * 4 and len(row[18]) == 2
            continue
        words = starting.get("strong", [row])
        assert row[12] == " ".join(word[2] for word in words if word[2] != "_")
        check_entry(words, row[11], row[13], row[14])
        senses = "|".join(dict.fromkeys(cell for cell in row[13:15] if cell != "_"))
        assert row[18].split("-")[1:] == [row[11], *filter(None, [senses])]
    return found


def read_misc(sentence):
    """The MWEs of a sentence with STREUSLE's keys in MISC, having checked it."""
    found, later = {}, set()
    for place, row in enumerate(sentence):
        check_word(row)
        keys = dict(pair.split("=", 1) for pair in row[9].split("|") if "=" in pair)
        for strength, kind in (("weak", "[weak]"), ("strong", "")):
            if f"MWELemma{kind}" in keys:
                found[_places_in_misc(sentence, place, keys, kind)] = strength
        scene = keys.get("Supersense") or keys.get("Supersense[scene]", "_")
        function = keys.get("Supersense[coding]", scene if scene[:2] in ("p.", "`$") else "_")
        if place in later:
            assert scene == "_" and "MWECat" not in keys
        elif "MWECat" in keys:
            words = _places_in_misc(sentence, place, keys, "")
            later.update(words)
            check_entry([sentence[n] for n in words], keys["MWECat"], scene, function)
        else:
            check_entry([row], _category_in_misc(row, scene), scene, function)
    return found


def _places_in_misc(sentence, first, keys, kind):
    lemma = keys[f"MWELemma{kind}"]
    spelled = re.sub(r"<(\d+)>", lambda gap: " ".join("|" * int(gap[1])), lemma).split(" ")
    assert len(spelled) == int(keys[f"MWELen{kind}"])
    lemmas = {place: part for place, part in enumerate(spelled, first) if part != "|"}
    assert all(sentence[place][2] == part for place, part in lemmas.items())
    return tuple(lemmas)


def _category_in_misc(row, scene):
    upos, xpos = row[3:5]
    if xpos in ("PRP$", "POS", "TO"):
        return {"PRP$": "PRON.POSS", "POS": "POSS", "TO": "INF" if scene == "_" else "INF.P"}[xpos]
    usual = {"NOUN": "N", "PROPN": "N", "VERB": "V", "ADP": "P"}
    labelled = {"ADV": "P", "SCONJ": "P", "AUX": "V", "SYM": "N"} if scene != "_" else {}
    return (usual | labelled).get(upos, upos)
