"""Robust value iteration in numba, on the model that PythonPeers wrote beside this file.

Arguments: the share by which a chance may be off, the error bound, and the seconds allowed.
Prints the seconds of the quicker of one thread and all threads, the sweeps, and whether it finished.

It is what a careful user would write. Rows keep their last order and are sorted by insertion, and it
stops by MacQueen's bounds, as Bellman does. Compiling is not timed.
"""

import sys
import time
from pathlib import Path

import numba
import numpy as np

FOLDER = Path(__file__).parent
TRIAL_SWEEPS = 4


def read(name, dtype):
    return np.fromfile(FOLDER / name, dtype=dtype)


def sweep(pair_start, reward, row_start, target, chance, pay, share, discount, values, out):
    """One sweep, which sorts each row in place. `pay` is empty if no outcome has a reward."""
    pays = len(pay) > 0
    for s in numba.prange(len(out)):
        best = -np.inf
        for pair in range(pair_start[s], pair_start[s + 1]):
            first, end = row_start[pair], row_start[pair + 1]
            while True:
                # Every outcome has its lower end, which leaves the share to hand out.
                rest, mean, last, in_order = share, 0.0, -np.inf, True
                for k in range(first, end):
                    z = discount * values[target[k]] + (pay[k] if pays else 0.0)
                    in_order &= z >= last
                    last = z
                    extra = min(rest, 2 * share * chance[k])
                    rest -= extra
                    mean += ((1 - share) * chance[k] + extra) * z
                if in_order:
                    break
                for k in range(first + 1, end):
                    to, p, r = target[k], chance[k], pay[k] if pays else 0.0
                    z = discount * values[to] + r
                    j = k
                    while j > first and (
                        discount * values[target[j - 1]] + (pay[j - 1] if pays else 0.0) > z
                    ):
                        target[j], chance[j] = target[j - 1], chance[j - 1]
                        if pays:
                            pay[j] = pay[j - 1]
                        j -= 1
                    target[j], chance[j] = to, p
                    if pays:
                        pay[j] = r
            best = max(best, reward[pair] + mean)
        out[s] = best


@numba.njit
def change(values, out):
    low, high = np.inf, -np.inf
    for s in range(len(out)):
        low, high = min(low, out[s] - values[s]), max(high, out[s] - values[s])
    return low, high


def solve(kernel, model, share, bound, seconds, max_sweeps):
    """The seconds, the sweeps and the values; no values if it was stopped."""
    pair_start, reward, row_start, rows, discount = model
    rows = [column.copy() for column in rows]
    began = time.perf_counter()
    values, out = np.zeros(len(pair_start) - 1), np.zeros(len(pair_start) - 1)
    reach = discount / (1 - discount)
    sweeps = 0
    while sweeps < max_sweeps and time.perf_counter() - began < seconds:
        kernel(pair_start, reward, row_start, *rows, share, discount, values, out)
        sweeps += 1
        low, high = change(values, out)
        if reach * (high - low) / 2 <= bound:
            return time.perf_counter() - began, sweeps, out + reach * (low + high) / 2
        values, out = out, values
    return time.perf_counter() - began, sweeps, None


def main():
    share, bound, seconds = map(float, sys.argv[1:])
    state_of_pair = read("state_of_pair", np.int32)
    pair_start = np.searchsorted(state_of_pair, np.arange(state_of_pair[-1] + 2)).astype(np.int32)
    rows = [read("target", np.uint32), read("probability", np.float64), read("pay", np.float64)]
    reward, row_start = read("reward", np.float64), read("row_start", np.int32)
    model = pair_start, reward, row_start, rows, read("discount", np.float64)[0]

    def trial(kernel):
        solve(kernel, model, share, bound, np.inf, 1)
        return solve(kernel, model, share, bound, np.inf, TRIAL_SWEEPS)[0]

    kernel = min((numba.njit(sweep, parallel=many) for many in (False, True)), key=trial)
    taken, sweeps, values = solve(kernel, model, share, bound, seconds, np.inf)
    if values is not None:
        error = np.abs(values - read("expected", np.float64)).max()
        if not error <= 2.01 * bound:
            sys.exit(f"numba and Bellman differ by {error}")
    print(taken, sweeps, values is not None)


main()
