"""Writes stacks of 2x2 tables with their exact tests, and with R's and statsmodels' results.

Usage: strata.py [SEED [STACKS_PER_KIND]] > strata.jsonl

Each line has "tables" as [copies, a, b, c, d]. "exact" is ln p for greater, less and two-sided,
from a convolution in whole numbers.
"""

import json
import math
import random
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

import mpmath as mp
import numpy as np
from flint import fmpz, fmpz_poly
from statsmodels.stats.contingency_tables import StratifiedTable

mp.mp.dps = 50
Stack = list[tuple[int, int, int, int, int]]

R_PROGRAM = """
for (line in readLines(file("stdin"))) {
  cells <- scan(text = line, quiet = TRUE)
  x <- aperm(array(cells, c(2, 2, length(cells) / 4)), c(2, 1, 3))
  p <- function(...) sapply(c("greater", "less", "two.sided"),
                            function(side) mantelhaen.test(x, alternative = side, ...)$p.value)
  fit <- mantelhaen.test(x)
  values <- c(p(exact = TRUE), p(correct = FALSE), p(correct = TRUE), fit$estimate, fit$conf.int)
  cat(sprintf("%.17g", values), fill = 1000)
}
"""


def exact(stack: Stack) -> list[float]:
    law, observed = fmpz_poly([1]), 0
    for copies, a, b, c, d in stack:
        # Take the shortest margin as the draws, so that the coefficients stay small.
        a, b, c, d = min(
            [(a, b, c, d), (a, c, b, d), (d, c, b, a), (d, b, c, a)], key=lambda t: t[0] + t[2]
        )
        least = a - min(a, d)
        weights = [math.comb(a + b, least) * math.comb(c + d, a + c - least)]
        for x in range(least, a + min(b, c)):
            weights.append(weights[-1] * (a + b - x) * (a + c - x) // ((x + 1) * (d - a + x + 1)))
        law *= fmpz_poly(weights) ** copies
        observed += copies * min(a, d)
    ways = law.coeffs()
    tails = [ways[observed:], ways[: observed + 1], [w for w in ways if w <= ways[observed]]]
    total = mp.mpf(int(sum(ways, fmpz(0))))
    return [float(mp.log(int(sum(tail, fmpz(0))) / total)) for tail in tails]


def stacks(rng: random.Random, each: int) -> Iterator[tuple[str, Stack]]:
    def draw(count: int, *most: int, least: int = 0) -> Stack:
        cells = [[rng.randint(least, limit) for limit in most] for _ in range(count)]
        return [(1, a, b, c, d) for a, b, c, d in cells]

    def spread(bits: int) -> int:
        return rng.getrandbits(rng.randint(1, bits))

    for _ in range(each):
        count = rng.randint(2, 6)
        yield "peers", draw(count, 30, 30, 30, 30, least=1)
        yield "peers", draw(count, 4, 9, 9, 60, least=1)
        yield "tiny", draw(count, 2, 2, 2, 2)
        yield "tiny", draw(2, 4, 4, 4, 4)
        yield "deep", draw(count, 400, 20, 20, 900)
        yield "deep", draw(count, 900, 300, 300, 900)
        yield "words", draw(3 * count, 2, 30, 30, 10 ** rng.randint(3, 9))
        yield "lopsided", [(1, spread(5), spread(62), spread(5), spread(62)) for _ in range(count)]
        yield "lopsided", [(1, spread(3), spread(4), spread(4), spread(63)) for _ in range(count)]
        yield (
            "ties",
            [(1, a, b, c, a + b - c) for _, a, b, c, _ in draw(count, 40, 40, 40, 0) if c <= a + b],
        )
        base, shift = draw(count, 60, 60, 60, 60, least=9), rng.randint(0, 9)
        moved = [(1, b + shift, a - shift, d - shift, c + shift) for _, a, b, c, d in base]
        yield "ties", base + moved
        near = rng.randint(0, 600)
        yield "many", [(5000 + near, 1, 0, 0, 1), (5000 - near, 0, 1, 1, 0)]
        seen = rng.randint(0, 40)
        yield "many", [(seen, 1, 0, 1, 998), (3000 - seen, 0, 1, 2, 997)]
    for shift in [0, 1, 60, 250, 2000]:
        yield "wide", [(1, 7000 + shift, 7000, 7000, 7100), (1, 2000, 2100, 1900, 2000 + shift)]
    for above in [4800, 5003, 5250]:
        yield "many", [(above, 2, 1, 1, 3), (10_000 - above, 1, 2, 2, 2)]


def main() -> None:
    seed, each = (int(x) for x in [*sys.argv[1:], *["1", "12"][len(sys.argv) - 1 :]])
    rows: list[dict[str, Any]] = [
        {"kind": kind, "tables": stack, "exact": exact(stack)}
        for kind, stack in stacks(random.Random(seed), each)
    ]
    shared = [row for row in rows if row["kind"] == "peers"]
    lines = [" ".join(str(x) for table in row["tables"] for x in table[1:]) for row in shared]
    answers = subprocess.check_output(
        ["Rscript", "-e", R_PROGRAM],
        input="\n".join(lines) + "\n",
        text=True,
        timeout=300,
    )
    for row, answer in zip(shared, answers.splitlines(), strict=True):
        row["r"] = [float(x) for x in answer.split()]
        model = StratifiedTable([np.reshape(table[1:], (2, 2)) for table in row["tables"]])
        row["statsmodels"] = [
            model.test_null_odds().pvalue,
            model.test_equal_odds(adjust=True).pvalue,
            model.oddsratio_pooled,
            *model.oddsratio_pooled_confint(),
        ]
    for row in rows:
        print(json.dumps(row, separators=(",", ":")))


if __name__ == "__main__":
    main()
