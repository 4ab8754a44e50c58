"""Print the top ten phrases of each document by YAKE or by tf-idf, as JSON Lines.

Usage: keyphrases.py yake|tf-idf DOCUMENTS.jsonl LANGUAGE
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from math import log
from pathlib import Path

import yake

TOP = 10
LONGEST = 3


def ngrams(text: str, stop_words: set[str]) -> Iterator[str]:
    """The runs of one to three words that hold no stop word, number or punctuation."""
    tokens = re.findall(r"\w+(?:-\w+)*|\n|[^\w\s]", text.lower())
    for is_run, group in groupby(tokens, lambda word: word[0].isalpha() and word not in stop_words):
        run = list(group) if is_run else []
        for length in range(1, LONGEST + 1):
            yield from (" ".join(run[at : at + length]) for at in range(len(run) - length + 1))


def tf_idf(texts: list[str], stop_words: set[str]) -> Iterator[list[str]]:
    """The data set is its own collection, and the longer phrase wins a tie."""
    counts = [Counter(ngrams(text, stop_words)) for text in texts]
    documents = Counter(phrase for count in counts for phrase in count)
    for count in counts:
        scores = {
            phrase: (times * log(len(texts) / documents[phrase]), phrase.count(" "))
            for phrase, times in count.items()
        }
        yield sorted(scores, key=scores.__getitem__, reverse=True)[:TOP]


def main() -> None:
    system, path, language = sys.argv[1:]
    records = [json.loads(line) for line in Path(path).read_text().splitlines()]
    # The title's line break ends a sentence.
    texts = [record["text"].replace("\n", ". ") for record in records]
    extractor = yake.KeywordExtractor(lan=language, n=LONGEST, top=TOP)
    if system == "yake":
        found = [[phrase for phrase, _ in extractor.extract_keywords(text)] for text in texts]
    else:
        found = list(tf_idf(texts, extractor.stopword_set))
    for record, phrases in zip(records, found):
        print(json.dumps({"id": record["id"], "keyphrases": phrases}))


if __name__ == "__main__":
    main()
