"""Small annotations, written out in the tests that use them."""

import json
import re

from adjudica.agreement.alignment import align
from adjudica.agreement.annotators import annotators_in
from tests import corpora


def conllu(*sentences):
    """From sentences such as 'dogs/2/nsubj bark/0/root'."""
    return corpora.conllu(*(re.sub(r"/(\d)", r"/X/\1", sentence) for sentence in sentences))


def label_studio(*tasks):
    """Each task is a text, and by annotator the label of its first word, or None."""

    def result(text, label):
        word = text.split(" ")[0]
        value = {"start": 0, "end": len(word), "text": word, "labels": [label]}
        span = {"id": word, "from_name": "label", "to_name": "text", "type": "labels"}
        return [span | {"value": value}] if label else []

    def task(text, labels):
        made = [{"completed_by": by, "result": result(text, labels[by])} for by in labels]
        return {"data": {"text": text}, "annotations": made}

    return json.dumps([task(*one) for one in tasks])


def doccano(text, *spans):
    """Untokenised text, with spans as a start, an end and a label."""
    return json.dumps({"text": text, "label": spans}) + "\n"


def webanno(*rows):
    """One sentence, from rows such as '1-1 0-4 Oslo LOC'."""
    header = "#FORMAT=WebAnno TSV 3.3\n#T_SP=custom.Entity|value\n\n\n"
    text = " ".join(row.split(" ")[2] for row in rows if "." not in row)
    return f"{header}#Text={text}\n" + "".join(row.replace(" ", "\t") + "\n" for row in rows)


def aligned(*texts, layer="col2", format="columns"):
    """The annotators are called a, b, c and so on."""
    named = zip("abcdefgh", texts, strict=False)
    sources = {name: corpora.tables_of(text, format=format) for name, text in named}
    return align(annotators_in(sources, layer))


def values(estimates):
    return {estimate.measure: estimate.value for estimate in estimates}
