"""Run SciPy's tests by documents on (side, document, word, count) rows, and time Wilcoxon's."""

import sys
import warnings

import numpy as np
import numpy.typing as npt
from scipy import stats
from timing import best_of, report

LEVEL = 0.05

rows = np.fromfile(sys.argv[1], dtype="<u4").reshape(-1, 4)
words = int(rows[:, 2].max()) + 1


def rates(side: int) -> npt.NDArray[np.float64]:
    """Return each word's rate in each document of one side, with a row for each word."""
    own = rows[rows[:, 0] == side]
    counts = np.zeros((words, int(own[:, 1].max()) + 1))
    counts[own[:, 2], own[:, 1]] = own[:, 3]
    counts /= counts.sum(axis=0)
    return counts


def findings(p: npt.NDArray[np.float64]) -> int:
    """Return how many p-values pass Benjamini and Hochberg's correction."""
    return int((stats.false_discovery_control(np.nan_to_num(p, nan=1.0)) <= LEVEL).sum())


target, reference = rates(0), rates(1)


def wilcoxon() -> None:
    """Run the rank-sum test, and keep its p-values."""
    test = stats.mannwhitneyu(target, reference, axis=1, method="asymptotic")
    results.append(test.pvalue)


results: list[npt.NDArray[np.float64]] = []
report("seconds", best_of(2, wilcoxon))
report("wilcoxon", findings(results[0]))
# SciPy warns of the words that one side lacks.
warnings.simplefilter("ignore", RuntimeWarning)
report("welch", findings(stats.ttest_ind(target, reference, axis=1, equal_var=False).pvalue))
