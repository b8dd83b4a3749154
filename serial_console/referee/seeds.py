"""Seeds for dice and machine players."""

import random

SEED_BITS = 48


def derived_seed(seed: int, purpose: str) -> int:
    """A seed from which neither the first one nor its other offspring can be worked out."""
    return random.Random(f"{seed} {purpose}").getrandbits(SEED_BITS)


def fresh_seed() -> int:
    return random.SystemRandom().getrandbits(SEED_BITS)
