"""Makes `random` and NumPy draw the same numbers in every run."""
import os
import sys

SEED = int(os.environ["NIM_SEED"])
MADE = {}


def import_random():
    before = set(sys.modules)
    import random

    # The program's folder is not on the path yet, and a bisect.py there must still be the one that it imports.
    for name in set(sys.modules) - before - {"random"}:
        if any(os.path.exists(os.path.join(folder, name + ".py")) for folder in ("", os.path.dirname(sys.argv[0]))):
            del sys.modules[name]
    return random


def next_seed(library):
    """For a generator that is made with no seed. Two of them must still differ."""
    MADE[library] = MADE.get(library, -1) + 1
    return (SEED + MADE[library]) % 2 ** 32


def seed_random():
    seed_with, seed_own = random.seed, random.Random.seed
    # With no argument, these would go back to the clock.
    random.seed = lambda a=None, *rest, **keywords: seed_with(SEED if a is None else a, *rest, **keywords)
    random.Random.seed = lambda self, a=None, *rest, **keywords: seed_own(self, next_seed("random") if a is None else a, *rest, **keywords)
    random.seed()


def seed_numpy(module):
    seed_with = module.seed
    module.seed = lambda seed=None: seed_with(SEED % 2 ** 32 if seed is None else seed)
    module.seed()
    # Where `default_rng()` and its kin get their entropy, since NumPy 1.17.
    if hasattr(module, "bit_generator"):
        module.bit_generator.randbits = lambda _: next_seed("numpy")


def reseed():
    MADE.clear()
    random.seed(SEED)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()


random = import_random()
seed_random()
