def is_leap(year):
    """Every fourth year is a leap year, but a century only if 400 divides it."""
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
