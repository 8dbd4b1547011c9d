import unittest

from rainfall import mean, wettest


class Edges(unittest.TestCase):
    def test_mean_of_one(self):
        self.assertEqual(mean([4]), 4)

    def test_mean_leaves_its_list_alone(self):
        values = [3, 1, 2]
        mean(values)
        self.assertEqual(values, [3, 1, 2])

    def test_wettest_of_a_dry_year(self):
        self.assertEqual(wettest({"Jan": 0.0, "Feb": 0.1}), "Feb")
