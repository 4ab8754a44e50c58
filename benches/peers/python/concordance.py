"""Time NLTK's concordance. The first line of the input is the node, and the rest is the text."""

from nltk.text import ConcordanceIndex
from timing import best_of, read_sentences, report

[node], *sentences = read_sentences()
tokens = [word for sentence in sentences for word in sentence]
index = ConcordanceIndex(tokens)


def query() -> list[object]:
    """Make every line of the node."""
    return list(index.find_concordance(node))


report("index", best_of(3, lambda: ConcordanceIndex(tokens)))
report("query", best_of(5, query))
report("lines", len(query()))
