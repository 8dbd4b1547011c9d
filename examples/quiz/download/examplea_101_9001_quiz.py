"""A quiz about capital cities."""
CAPITALS = {"France": "Paris", "Kenya": "Nairobi", "Peru": "Lima"}


def ask(country):
    """Asks for one capital, and says whether the answer was right."""
    answer = input(f"What is the capital of {country}? ")
    return answer.strip().title() == CAPITALS[country]


name = input("What is your name? ")
print(f"Good luck, {name}!")
score = sum(ask(country) for country in CAPITALS)
print(f"You got {score} of {len(CAPITALS)}.")
