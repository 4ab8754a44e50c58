"""Print src/text/keywords/english.txt: common English words by their usual part of speech.

Usage: common_words.py WORDNET, where WORDNET is the folder of WordNet 3.0's `cntlist.rev` and
`verb.exc`, such as Debian's /usr/share/wordnet. The counts are those of WordNet's tagged texts.
"""

import sys
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

# Each class: WordNet's digits for it, its least count, and its least share of the word's uses.
CLASSES = {
    "verbs": ("2", 8, 0.85),
    "nouns or verbs": ("2", 20, 0.4),
    "adjectives": ("35", 25, 0.6),
    "nouns": ("1", 60, 0.5),
    "adverbs": ("4", 10, 0.6),
}

NOTICE = """
Written by tests/data/common_words.py from the sense counts of WordNet 3.0, which asks for this
notice. WordNet 3.0 Copyright 2006 by Princeton University. All rights reserved. Permission to use,
copy, modify and distribute this software and database and its documentation for any purpose and
without fee or royalty is hereby granted, provided that you agree to comply with the following
copyright notice and statements, including the disclaimer, and that the same appear on ALL copies of
the software, database and documentation, including modifications that you make for internal use or
for distribution. THIS SOFTWARE AND DATABASE IS PROVIDED "AS IS" AND PRINCETON UNIVERSITY MAKES NO
REPRESENTATIONS OR WARRANTIES, EXPRESS OR IMPLIED. BY WAY OF EXAMPLE, BUT NOT LIMITATION, PRINCETON
UNIVERSITY MAKES NO REPRESENTATIONS OR WARRANTIES OF MERCHANTABILITY OR FITNESS FOR ANY PARTICULAR
PURPOSE OR THAT THE USE OF THE LICENSED SOFTWARE, DATABASE OR DOCUMENTATION WILL NOT INFRINGE ANY
THIRD PARTY PATENTS, COPYRIGHTS, TRADEMARKS OR OTHER RIGHTS. The name of Princeton University or
Princeton may not be used in advertising or publicity pertaining to distribution of the software
and/or database. Title to copyright in this software, database and any associated documentation
shall at all times remain with Princeton University and LICENSEE agrees to preserve same.
"""


def main() -> None:
    folder = Path(sys.argv[1])
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in (folder / "cntlist.rev").read_text().splitlines():
        key, _, count = line.split()
        word, sense = key.split("%")
        if word.isalpha() and len(word) > 2:
            uses[word][sense[0]] += int(count)

    lists: dict[str, set[str]] = {}
    for name, (digits, least, share) in CLASSES.items():
        counts = {word: sum(uses[word][digit] for digit in digits) for word in uses}
        fitting = {word for word in uses if counts[word] >= max(least, share * uses[word].total())}
        lists[name] = fitting.difference(*lists.values())

    # The library makes the regular forms. A form that is also another word, as "ground" is, stays out.
    forms = (line.split()[:2] for line in (folder / "verb.exc").read_text().splitlines())
    verbs = lists["verbs"] | lists["nouns or verbs"]
    lists["irregular past forms"] = {
        form
        for form, verb in forms
        if verb in verbs
        and form.isalpha()
        and not form.endswith(("ed", "ing", "s"))
        and uses[form]["1"] < 5
    }

    print(textwrap.fill(NOTICE.strip(), 120))
    for name, words in lists.items():
        print(f"\n{name}:\n{textwrap.fill(' '.join(sorted(words)), 120)}")


if __name__ == "__main__":
    main()
