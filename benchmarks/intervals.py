"""Simulate audits, to see how often intervals hold the truth and whom the flags fall on."""

import argparse
from collections import Counter
from dataclasses import asdict
from random import Random

from standards.agreement import Estimate, Pairings, agreement, rate

ANSWERS = 100
REVIEWERS = ("first", "second", "third", "fourth")
WAVES = ("spring", "autumn")
PREVALENCES = {"balanced": (0.4, 0.3, 0.3), "skewed": (0.88, 0.08, 0.04)}
CARE = (0.7, 0.95)  # How often a reviewer finds the true value, on a hard and an easy answer.
ADVERSE_RATES = (0.03, 0.2, 0.5)
EXTRA_STRICTNESS = 0.2


def claims_of_an_answer(random: Random) -> range:
    return range(random.randint(2, 18))


def true_agreement(prevalence: tuple[float, ...]) -> dict[str, float]:
    """A careless reviewer guesses by prevalence, so kappa is the chance that both take care."""
    kappa = sum(care**2 for care in CARE) / len(CARE)
    by_chance = sum(share**2 for share in prevalence)
    raw = kappa + (1 - kappa) * by_chance
    gwet_chance = (1 - by_chance) / (len(prevalence) - 1)
    corrected = dict.fromkeys(["cohen_kappa", "fleiss_kappa", "alpha"], kappa)
    return {"raw": raw, **corrected, "gwet_ac1": (raw - gwet_chance) / (1 - gwet_chance)}


def simulated_agreement(random: Random, prevalence: tuple[float, ...]) -> dict[str, Estimate]:
    ratings = []
    for answer in range(ANSWERS):
        care = random.choice(CARE)
        for claim in claims_of_an_answer(random):
            truth, *guesses = random.choices(range(len(prevalence)), prevalence, k=3)
            for seat, guess in enumerate(guesses):
                ratings.append(((answer, claim), seat, truth if random.random() < care else guess))
    found = agreement(ratings, clusters={unit: unit[0] for unit, _, _ in ratings})
    return {name: Estimate(**figures) for name, figures in asdict(found).items()}


def simulated_rate(random: Random, truth: float) -> Estimate:
    clusters = []
    for _ in range(ANSWERS):
        risk = random.betavariate(3 * truth, 3 * (1 - truth))  # A correlation of 0.25 in an answer.
        claims = claims_of_an_answer(random)
        clusters.append((sum(random.random() < risk for _ in claims), len(claims)))
    return rate(clusters)


def simulated_pairings(random: Random, strict_in: tuple[str, ...]) -> Pairings:
    """In the waves given, the first reviewer also finds against a fifth of the other claims."""
    pairings = Pairings()
    for answer in range(ANSWERS):
        wave, risk = WAVES[answer % len(WAVES)], random.betavariate(1, 4)
        pair = random.sample(REVIEWERS, 2)
        claims, found = claims_of_an_answer(random), Counter[str]()
        for _ in claims:
            truth = random.random() < risk
            for reviewer in pair:
                adverse = truth != (random.random() < 0.05)
                if reviewer == REVIEWERS[0] and wave in strict_in:
                    adverse = adverse or random.random() < EXTRA_STRICTNESS
                found[reviewer] += adverse
        excess = found[pair[0]] - found[pair[1]]
        pairings.add(*pair, claims=len(claims), excess=excess, wave=wave)
    return pairings


def holds(estimate: Estimate, truth: float) -> bool:
    low, high = estimate.low, estimate.high
    return low is not None and high is not None and low <= truth <= high


def report_coverage(random: Random, runs: int) -> None:
    print(f"95% intervals that hold the truth, in {runs} audits of {ANSWERS} answers:")
    for label, prevalence in PREVALENCES.items():
        truth, held = true_agreement(prevalence), Counter[str]()
        for _ in range(runs):
            found = simulated_agreement(random, prevalence)
            held.update(name for name in truth if holds(found[name], truth[name]))
        print(f"  {label}:", ", ".join(f"{name} {held[name] / runs:.1%}" for name in truth))
    for share in ADVERSE_RATES:
        hits = sum(holds(simulated_rate(random, share), share) for _ in range(runs))
        print(f"  a rate of {share:.0%}: {hits / runs:.1%}")


def flagged(pairings: Pairings, by_wave: bool) -> list[object]:
    if by_wave:
        return [name for name, found in pairings.trend(WAVES).items() if found.flag]
    return [name for name, found in pairings.strictness().items() if found.flag]


def report_flags(random: Random, runs: int) -> None:
    print(f"Flagged, of {len(REVIEWERS)} reviewers:")
    for label, strict_in, by_wave in [
        ("strictness, all honest", (), False),
        ("strictness, the first is stricter", WAVES, False),
        ("trend, all steady", (), True),
        ("trend, the first turns stricter", WAVES[1:], True),
    ]:
        flags = Counter[object]()
        for _ in range(runs):
            flags.update(flagged(simulated_pairings(random, strict_in), by_wave))
        first = flags.pop(REVIEWERS[0], 0) / runs
        others = flags.total() / (len(REVIEWERS) - 1) / runs
        print(f"  {label}: the first {first:.1%}, the others {others:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    report_coverage(Random(options.seed), options.runs)
    report_flags(Random(options.seed), options.runs)


if __name__ == "__main__":
    main()
