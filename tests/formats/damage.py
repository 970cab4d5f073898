"""Random damage to a file, for the conformance suite and for longer runs of the same kind."""

import re

PIECES = [
    *(bytes([byte]) for byte in b'\t\n\r "#,;:|=_-0()[]{}<>\\*~'),
    *(b"\n\n", b"\t\t", b"99999999999999999999", b"-1", b"1-2", b"1.1", b"null", b"I-X", b"<9>"),
    *(text.encode() for text in ("\ufeff", "\u2028", "😀", "²", "٣", "-DOCSTART-", "")),
]


def damaged(data, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        parts = re.split(chance.choice([rb"(\n)", rb"([\t ,;:|\n])", rb"(\W)"]), data)
        at, other = chance.randrange(len(parts)), chance.randrange(len(parts))
        match chance.randrange(6):
            case 0:
                del parts[at : at + chance.randint(1, 3)]
            case 1:
                parts[at] = chance.choice(PIECES)
            case 2:
                parts.insert(at, chance.choice(PIECES))
            case 3:
                parts[at], parts[other] = parts[other], parts[at]
            case 4:
                parts[at] = parts[other]
            case _:
                parts = parts[:at] if chance.random() < 0.5 else parts[at:]
        data = b"".join(parts)
    return data
