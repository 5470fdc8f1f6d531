"""Effects and mastering for a loop. Each treats its samples as a ring, so none of them leaves a seam."""

import math
from collections.abc import Iterable
from itertools import accumulate

from synth import RATE, Samples

RMS = 10 ** (-23 / 20)
# Under the -9 dBFS of the effects by enough for Vorbis to overshoot.
CEILING = 10 ** (-10.1 / 20)
KNEE = 0.75 * CEILING


def record(loop: Samples, start: int, samples: Iterable[float], gain: float) -> None:
    size = len(loop)
    for i, sample in enumerate(samples, start):
        loop[i % size] += sample * gain


def lowpassed(loop: Samples, hertz: float) -> Samples:
    share = 1 - math.exp(-math.tau * hertz / RATE)
    # Running through the last second first leaves the filter as it will be when the loop comes round.
    return list(accumulate(loop[-RATE:] + loop, lambda held, sample: held + (sample - held) * share))[-len(loop) :]


def echoes(loop: Samples, delay: int, feedback: float) -> Samples:
    """The repeats alone, each duller than the last."""
    result = [0.0] * len(loop)
    gain = 1.0
    while gain > 0.02:
        loop = lowpassed(loop[-delay:] + loop[:-delay], 2800)
        result = [total + sample * gain for total, sample in zip(result, loop, strict=True)]
        gain *= feedback
    return result


def fluttered(loop: Samples, depth: float) -> Samples:
    """Waver the speed, slowly and quickly, each a whole number of times."""
    size = len(loop)
    slow, quick = (math.tau * round(hertz * size / RATE) / size for hertz in (0.6, 7.3))
    result = []
    for i in range(size):
        whole, part = divmod(i + depth * (math.sin(slow * i) / slow + 0.5 * math.sin(quick * i) / quick), 1)
        a, b, c, d = (loop[(int(whole) + k) % size] for k in (-1, 0, 1, 2))
        # Cubic, because straight lines would make the treble pulse.
        result.append(b + part / 2 * (c - a + part * (2 * a - 5 * b + 4 * c - d + part * (3 * (b - c) + d - a))))
    return result


def saturated(sample: float) -> float:
    over, room = abs(sample) - KNEE, CEILING - KNEE
    return sample if over <= 0 else math.copysign(KNEE + room * math.tanh(over / room), sample)


def mastered(loop: Samples) -> Samples:
    """Remove any offset, bring the loop to the common level, and round off the few peaks that stand out."""
    centred = [sample - drift for sample, drift in zip(loop, lowpassed(loop, 25), strict=True)]
    gain = RMS / math.sqrt(sum(sample * sample for sample in centred) / len(centred))
    return [saturated(sample * gain) for sample in centred]
