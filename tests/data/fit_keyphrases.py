"""Fit the weights of the keyphrase and term scores, and report held-out figures.

Usage: fit_keyphrases.py FEATURES.jsonl [--write src/text/keywords/features.rs]

FEATURES.jsonl is the output of the `features` program in benches/peers, so every feature is the
library's own. It needs NumPy, and NLTK for Porter's stemmer.
"""

import argparse
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np
from nltk.stem.porter import PorterStemmer
from numpy.typing import NDArray

Array = NDArray[np.float64]

TOP = 10
FOLDS = 5
RIDGE = 1.0
# Draws a feature's two weights together, which helps on kinds of text that the fit has not seen.
DIFFERENCE_RIDGE = 5.0
NEVER_FITTED = "inspec/test"
# Abstracts are the commonest input, and the French set is small.
SET_WEIGHTS = {"inspec/validation": 2.0, "keyphrases/wikinews_fr": 0.25}
COLLECTION = ["shared", "boilerplate"]
# No benchmark has boilerplate, so its weight is set and not fitted.
FIXED = {"boilerplate": -6.0}
GRAPH = ["graph: mean rank", "graph: highest rank"]

stem = cache(PorterStemmer().stem)


@dataclass
class Document:
    """A document or a domain, with one row for each candidate, in order of first appearance."""

    set: str
    fold: int
    gold: frozenset[str]
    phrases: list[str]
    columns: dict[str, Array]

    def design(self, names: Sequence[str], unknown: Sequence[str] = ()) -> Array:
        """A column for each weight. The `unknown` features are 0, as without a collection."""
        rows = np.column_stack([self.columns[name] * (name not in unknown) for name in names])
        if "length" not in self.columns:
            return rows
        length = self.columns["length"][:, None]
        return np.hstack([rows * (1 - length), rows * length])

    def ranked(self, scores: Array) -> list[str]:
        return list(dict.fromkeys(self.phrases[i] for i in np.argsort(-scores, kind="stable")))

    def f_score(self, scores: Array) -> float:
        found = self.ranked(scores)[:TOP]
        return 200 * len(self.gold.intersection(found)) / (len(found) + len(self.gold))

    def r_precision(self, scores: Array) -> float:
        found = self.ranked(scores)[: len(self.gold)]
        return 100 * len(self.gold.intersection(found)) / len(self.gold)


def stems(phrase: str) -> str:
    return " ".join(map(stem, phrase.lower().split()))


def read(path: Path) -> Iterable[Document]:
    for index, record in enumerate(map(json.loads, path.read_text().splitlines())):
        key: Callable[[str], str] = str.lower if record["set"].startswith("terms/") else stems
        gold = frozenset(filter(None, map(key, record["gold"])))
        columns = dict(zip(record["names"], np.array(record["rows"]).T))
        phrases = list(map(key, record["phrases"]))
        yield Document(record["set"], index % FOLDS, gold, phrases, columns)


def regress(rows: Array, labels: Array, weights: Array, names: Sequence[str]) -> Array:
    """Penalised logistic regression by Newton's method, with its steps kept short."""
    copies = rows.shape[1] // len(names)
    prior = np.array([FIXED.get(name, 0.0) for name in names] * copies)
    penalty = np.diag([1e9 if name in FIXED else RIDGE for name in names] * copies)
    if copies == 2:
        tied = np.diag([DIFFERENCE_RIDGE * (name != "constant") for name in names])
        penalty += np.block([[tied, -tied], [-tied, tied]])
    fitted: Array = prior.copy()
    for _ in range(50):
        chance = 1 / (1 + np.exp(-rows @ fitted))
        scaled = rows * np.sqrt(weights * chance * (1 - chance))[:, None]
        slope = rows.T @ (weights * (labels - chance)) - penalty @ (fitted - prior)
        step = np.linalg.solve(scaled.T @ scaled + penalty, slope)
        fitted += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-2:
            return fitted.round(2)
    raise ArithmeticError("the fit did not converge")


def fit(documents: Iterable[Document], names: Sequence[str]) -> Array:
    """A set's size does not count, and a hit counts as it does in its document's F score."""
    chosen = [one for one in documents if one.set != NEVER_FITTED]
    sets = [one.set for one in chosen]
    rows, labels, weights = [], [], []
    for index, one in enumerate(chosen):
        # One set of weights serves with a collection and without, so every other document has none.
        rows.append(one.design(names, COLLECTION if index % 2 else ()))
        labels.append(np.array([phrase in one.gold for phrase in one.phrases]))
        weight = 2000 * SET_WEIGHTS.get(one.set, 1) / sets.count(one.set) / (TOP + len(one.gold))
        weights.append(np.full(len(one.phrases), weight))
    return regress(np.vstack(rows), np.concatenate(labels), np.concatenate(weights), names)


def report(title: str, figures: Iterable[tuple[str, float]]) -> None:
    """Print each set's mean, and the mean of the English sets that the manual reports."""
    by_set: dict[str, list[float]] = {}
    for name, figure in figures:
        by_set.setdefault(name, []).append(figure)
    means = {name: fmean(values) for name, values in by_set.items()}
    mean = fmean(value for name, value in means.items() if not name.endswith(("validation", "_fr")))
    cells = (f"{name.split('/')[1]} {value:.1f}" for name, value in means.items())
    print(f"{title:24}", *cells, f"mean {mean:.1f}", sep="  ", flush=True)


def hold_out(
    title: str, documents: Sequence[Document], names: Sequence[str], part: Callable[[Document], str]
) -> None:
    """Score each part of the documents with the weights that the other parts give."""
    fitted = {
        held: fit((one for one in documents if part(one) != held), names)
        for held in set(map(part, documents))
    }
    for label, unknown in [(title, COLLECTION), ("  with a collection", [])]:
        scores = (one.design(names, unknown) @ fitted[part(one)] for one in documents)
        report(label, ((one.set, one.f_score(s)) for one, s in zip(documents, scores)))


def fold(one: Document) -> str:
    return "none" if one.set == NEVER_FITTED else str(one.fold)


def data_set(one: Document) -> str:
    return one.set.replace(NEVER_FITTED, "inspec/validation")


def write(path: Path, table: str, names: Sequence[str], fitted: Array) -> None:
    """Replace the weights in the rows of one table of the Rust source."""
    before, heading, rest = path.read_text().partition(f"const {table}:")
    for name, weights in zip(names, fitted.reshape(-1, len(names)).T + 0.0):
        cell = ", ".join(f"{weight:.2f}" for weight in weights)
        rest = re.sub(rf'(\("{name}", +\[)[^\]]*', rf"\g<1>{cell}", rest, count=1)
    path.write_text(before + heading + rest)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the keyphrase and term scores.")
    parser.add_argument("features", type=Path)
    parser.add_argument("--write", type=Path, help="the Rust file that holds the weights")
    arguments = parser.parse_args()
    everything = list(read(arguments.features))
    documents = [one for one in everything if "length" in one.columns]
    domains = [one for one in everything if "length" not in one.columns]

    names = [name for name in documents[0].columns if name not in ["length", *GRAPH]]
    hold_out("cross-validated", documents, names, fold)
    hold_out("with the graph", documents, names + GRAPH, fold)
    hold_out("each set left out", documents, names, data_set)

    term_names = list(domains[0].columns)
    figures = []
    for held in domains:
        fitted = fit((one for one in domains if one is not held), term_names)
        figures.append((held.set, held.r_precision(held.design(term_names) @ fitted)))
    report("each domain left out", figures)

    if arguments.write:
        write(arguments.write, "KEYPHRASE", names, fit(documents, names))
        write(arguments.write, "TERM", term_names, fit(domains, term_names))


if __name__ == "__main__":
    main()
