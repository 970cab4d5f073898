"""The words to be scored, with their signals, options and reasons."""

from collections.abc import Iterator
from math import ceil

import numpy as np
import polars as pl

from adjudica.corpus.progress import Progress, part_of
from adjudica.corpus.repairs import ROOT
from adjudica.detection.suspects.candidates import Candidates
from adjudica.detection.suspects.factors import NOWHERE, Codes, Factor, pair_codes
from adjudica.detection.suspects.features import Feature, FeatureGroup, Features
from adjudica.detection.suspects.label_counts import count_labels
from adjudica.detection.suspects.options import LEAST_SHARE_OF_BEST, option, options
from adjudica.detection.suspects.reasons import Reasons
from adjudica.detection.suspects.signals import FeatureSummary, as_table
from adjudica.detection.suspects.similarity import similarity_keys
from adjudica.detection.suspects.targets import Target
from adjudica.detection.suspects.trees import signals
from adjudica.detection.suspects.trees.alternatives import IMPOSSIBLE, Alternative, Alternatives
from adjudica.detection.suspects.trees.arcs import word_properties
from adjudica.detection.suspects.trees.attachments import Attachments
from adjudica.detection.suspects.trees.tree import Trees
from adjudica.detection.suspects.word_attributes import WordAttributes, token_array

LONGEST_PART = 300_000
"""Words. Each has several possible heads, so the parts are shorter than on other layers."""
SUMMARIES = ("highest lift", "mean lift", "lowest share")
"""Of `FeatureSummary`. With more of the signals that tags have, unseen languages fare worse."""


def tree_candidates(
    attributes: WordAttributes, rows: pl.DataFrame, progress: Progress
) -> Iterator[Candidates]:
    trees, count = Trees(attributes), ceil(rows.height / LONGEST_PART)
    properties = word_properties(trees)
    scope = " (in this part of the corpus)" if count > 1 else ""
    for number, part in enumerate(rows.iter_slices(ceil(rows.height / count))):
        attachments = Attachments(trees, properties, token_array(part["token"]))
        own_progress = part_of(progress, number / count, (number + 1) / count)
        yield _examine(attachments, part, scope, own_progress)


def _examine(
    attachments: Attachments, rows: pl.DataFrame, scope: str, progress: Progress
) -> Candidates:
    attributes = attachments.trees.attributes
    target = Target(rows, attributes.relations.at(attachments.words), attributes.relations)
    features, labels = Features(attributes, rows, target.own), target.labels.codes
    found = Alternatives(attachments)
    best = found.best[0]
    progress(0.6)
    suggestion = np.where(best.merit > IMPOSSIBLE, best.label, labels)
    for_label, summary = Reasons(rows.height), FeatureSummary(labels, 1 - found.probability)
    for feature in features.all:
        counted = count_labels(feature.codes, labels, suggestion)
        summary.consider(feature.codes, counted)
        for_label.consider(feature, counted)
    for_head, head_reason = _reasons_for_heads(features, attachments.trees, best.head, suggestion)
    moves = best.head != found.head
    reason = head_reason.zip_with(pl.Series(moves), for_label.worded(target, suggestion))
    all_signals = {
        **signals.of_models(found),
        **signals.of_rules(found),
        **{name: summary.signals()[name] for name in SUMMARIES},
        "strength of the reason": np.where(moves, for_head.strength, for_label.strength),
    }
    least = best.merit + np.log(LEAST_SHARE_OF_BEST)
    listed = options(rows, [_as_option(found, one.only(one.merit > least)) for one in found.best])
    progress(1)
    return Candidates(
        attributes.layer,
        rows.with_columns(listed, reason=reason + scope),
        as_table(all_signals),
        similarity_keys(features, target, suggestion),
        labels,
        np.where(moves, for_head.example, for_label.example),
    )


def _as_option(found: Alternatives, one: Alternative) -> pl.Expr:
    names, head = found.labels.names, pl.Series(one.head).replace(NOWHERE, ROOT)
    return option(
        new_label=pl.when(pl.Series(one.merit > IMPOSSIBLE)).then(names.gather(one.label)),
        new_head=pl.when(pl.Series(one.head != found.head)).then(head),
        rest_label=pl.when(pl.Series(one.other_label > 0)).then(names.gather(one.other_label)),
    )


def _reasons_for_heads(
    features: Features, trees: Trees, heads: Codes, labels: Codes
) -> tuple[Reasons, pl.Series]:
    """Such as: det of the nearest NOUN to the right in 81 of 82 other places with word “the”."""
    relations, words = trees.attributes.relations, features.first
    both = _described(
        trees,
        np.tile(words, 2),
        np.concatenate([trees.head[words], heads]),
        np.concatenate([relations.codes[words], labels]),
    )
    present, suggested = np.split(both.codes, 2)
    reasons = Reasons(len(words))
    for feature in filter(_describes_the_word, features.all):
        reasons.consider(feature, count_labels(feature.codes, present, suggested))
    target = Target(features.rows, Factor(present, both.names), relations)
    return reasons, reasons.worded(target, suggested)


def _describes_the_word(feature: Feature) -> bool:
    """Whether it names the word or its class, and says nothing of its present head."""
    is_own = feature.group & (FeatureGroup.WORD | FeatureGroup.TAGS)
    return bool(is_own) and not any("head" in name for name in feature.parts)


def _described(trees: Trees, words: Codes, heads: Codes, labels: Codes) -> Factor:
    """Arcs in words. A head is known by its side, and by its class or else its very word."""
    attributes = trees.attributes
    side = np.where(heads == NOWHERE, 0, 1 + (heads > words))
    if attributes.class_layer:
        kinds, head = attributes.classes.at(heads), "{} of {} {} to the {}"
        rank = np.minimum(trees.nearer_than(words, heads), 2)
        ranks = ["the nearest", "the second nearest", "a farther"]
    else:
        kinds, head = attributes.word.at(heads), "{} of {}“{}” to the {}"
        rank, ranks = np.zeros_like(heads), [""]
    codes = pair_codes(pair_codes(labels, kinds.codes), rank * 3 + side)
    some = np.zeros(codes.max() + 1, np.int32)
    some[codes] = np.arange(len(codes))
    label = pl.lit(attributes.relations.names.gather(labels[some]))
    parts = (
        pl.Series(ranks).gather(rank[some]),
        kinds.at(some).strings(),
        pl.Series([None, "left", "right"]).gather(side[some]),
    )
    names = pl.format(head, label, *map(pl.lit, parts)).fill_null(label)
    return Factor(codes, pl.select(names).to_series())
