"""Writes chi2.tsv and poisson.tsv: logarithms of upper tails, by mpmath at 60 digits."""

import math
from pathlib import Path
from typing import Any

import mpmath as mp

mp.mp.dps = 60
DEVIATES = [-300, -30, -9.9, -3, -0.5, 0, 0.01, 0.5, 3, 9.9, 30, 300]
RATIOS = [1e-30, 1e-3, 0.5, 0.899, 0.901, 1.099, 1.101, 2, 1e3, 1e30]


def ln_tails(shape: float, point: float) -> tuple[float, float]:
    """The logarithms of the lower and the upper tail of the gamma law."""
    a, x = mp.mpf(shape), mp.mpf(point)
    lower = x < a
    if a < 1000:
        tail = mp.gammainc(a, *((0, x) if lower else (x, mp.inf)), regularized=True)
    else:
        # Integrate the density outward from x, in units over which it changes little.
        unit = (-1 if lower else 1) / (abs((a - 1) / x - 1) + mp.sqrt(a) / x)

        def density(u: Any) -> Any:
            shift = u * unit
            return mp.exp((a - 1) * mp.log1p(shift / x) - shift) if shift > -x else 0

        area = mp.quad(density, [0, 4, 16, 90], method="gauss-legendre", maxdegree=4) * abs(unit)
        tail = area * mp.exp((a - 1) * mp.log(x) - x - mp.loggamma(a))
    outer, inner = float(mp.log(tail)), float(mp.log1p(-tail))
    return (outer, inner) if lower else (inner, outer)


def points(shape: float) -> list[float]:
    near = [shape + z * math.sqrt(shape) for z in DEVIATES] + [shape + 0.99, shape + 1.01]
    return [x for x in near + [shape * r for r in RATIOS] + [1e-310, 1e250] if x > 0]


def main() -> None:
    chi2 = ["statistic\tdf\tln_p"]
    for df in [0.1, 1, 2, 3, 7.5, 31, 100, 2001, 19_999, 20_000, 1e6, 1e12]:
        chi2 += [f"{2 * x!r}\t{df!r}\t{ln_tails(df / 2, x)[1]!r}" for x in points(df / 2)]
    poisson = ["count\tmean\tln_p", "0\t0\t0", "0\t5\t0", "1\t0\t-inf", "3\t0\t-inf", "3\tinf\t0"]
    for count in [1, 2, 5, 16, 300, 9_999, 10_000, 10**9, 2**64 - 1]:
        poisson += [f"{count}\t{x!r}\t{ln_tails(count, x)[0]!r}" for x in points(count)]
    for name, lines in [("chi2.tsv", chi2), ("poisson.tsv", poisson)]:
        Path(__file__).with_name(name).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
