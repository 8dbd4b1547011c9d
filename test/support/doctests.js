export const docstring = (session) => `    r"""\n${session.replace(/^/gm, '    ')}\n    """\n`;

export const LAB = `"""
>>> math.floor(half(3))
1
"""
import math
def half(n):
    """
    >>> half(4)
    2.0
    >>> half(1)
    0.5
    """
    return n / 2
class Stack:
    def size(self):
        """
        >>> Stack().size()
        0
        """
        return 0
    @property
    def top(self):
        """
        >>> Stack().top
        'SECRET'
        """
        return 'secret'.upper()
    @top.setter
    def top(self, value): pass
TWICE = ">>> half(8)\\n4.0"
__test__ = {"twice": TWICE}
`;
