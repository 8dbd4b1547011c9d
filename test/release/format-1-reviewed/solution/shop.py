def cost(count):
    """Pencils are 3 each, and 2 each from a dozen up."""
    return count * (2 if count >= 12 else 3)


def boxes(count):
    """A box holds a dozen."""
    return (count + 11) // 12


if __name__ == "__main__":
    count = int(input("Pencils: "))
    print("Cost:", cost(count))
    print("Boxes:", boxes(count))
    print("Thank you!")
