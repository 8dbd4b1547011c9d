"""A script of bare asserts → calls, as author/from/asserts.ts has them.

A variable that holds a constant is not set until a call uses it. So one that only holds an expected value never reaches a
student's process, and a loop over a table becomes a call for each row. What has no such form stays the code that it is.
"""
import ast
import builtins
import re

from nim_source import DEFINITIONS, IMPORTS, Source, answer, bound_in, is_main_guard, is_remark, modules_in, name_of, names_in, one_by_one

MAX_ROWS, MAX_CHARACTERS = 200, 20000
PURE = {name: getattr(builtins, name) for name in "dict enumerate float frozenset list range set tuple zip".split()}
OPERATIONS = (ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.UnaryOp, ast.BinOp, ast.unaryop, ast.operator, ast.Load, ast.keyword, ast.Call)
TESTER = re.compile("test|check|assert|verify|expect|^main$", re.IGNORECASE)
# Code that expects nothing earns nothing.
PASSED = "'passed'"
UNKNOWN = object()


def read(text, module, tasks):
    """`tasks` are the names that the reference defines, or None if there is no reference."""
    source = Source(text)
    script = Script(source, module, tasks)
    script.convert(source.tree.body)
    script.convert_uncalled()
    return {"calls": script.calls, "leftOut": script.left_out, "imports": modules_in(source.tree), "mistakes": []}


class Script:
    def __init__(self, source, module, tasks):
        self.source, self.module, self.tree = source, module, source.tree
        self.calls, self.left_out, self.constants, self.unset, self.within = [], [], {}, set(), []
        self.definitions = {each.name: each for each in self.tree.body if isinstance(each, DEFINITIONS)}
        # Unless it imports the student's code, it is that code with asserts at its end, or was put after it.
        is_apart = module in modules_in(self.tree)
        is_task = lambda name: not is_apart and (tasks is None or name in tasks)
        self.testers = self.reaching(has_assert, [name for name in self.definitions if not is_task(name) or self.seems_a_test(name)])
        self.theirs = {name for name in self.definitions if is_task(name) and name not in self.testers}
        globals_ = set().union(*(bound_in(each) for each in self.tree.body if isinstance(each, (ast.Assign, ast.AnnAssign))))
        self.their_variables = globals_ & set().union(*(free_in(self.definitions[name]) for name in self.theirs))
        self.asking = self.reaching(lambda node: "input" in names_in(node), self.theirs) | {"input"}
        self.loads = [each.id for each in ast.walk(self.tree) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)]
        self.inlined = self.find_inlined()
        late = (each for each in ast.walk(self.tree) if isinstance(each, (*DEFINITIONS, ast.Lambda)))
        self.read_later = set().union(*(free_in(each) for each in late if each not in self.inlined.values()))

    def reaching(self, test, candidates):
        """Those of these definitions that the test holds of, or of one that they use."""
        uses = {name: free_in(self.definitions[name]) for name in candidates}
        names = {name for name in candidates if test(self.definitions[name])}
        for _ in candidates:
            names |= {name for name in candidates if uses[name] & names}
        return names

    def seems_a_test(self, name):
        """A function of the task may have asserts too, and a name such as `check_age`."""
        node = self.definitions[name]
        calls = (each for each in ast.walk(self.tree) if isinstance(each, ast.Call) and getattr(each.func, "id", None) == name)
        meets_others = free_in(node) - {name} - set(vars(builtins)) or any(names_in(each) - {name} for each in calls)
        returns = any(isinstance(each, ast.Return) and each.value for each in ast.walk(node))
        return isinstance(node, ast.FunctionDef) and TESTER.search(name) and meets_others and not returns

    def is_test(self, node):
        return not isinstance(node, DEFINITIONS) and (has_assert(node) or names_in(node) & self.testers)

    def find_inlined(self):
        """The test functions whose bodies can stand in place of their calls, with their variables in nobody's way."""
        inlined, bodies = {}, [self.tree.body, *(each.body for each in self.tree.body if is_main_guard(each))]
        for _ in self.testers:
            plain = [each.value.func.id for body in bodies for each in body if is_call(each) and isinstance(each.value.func, ast.Name)]
            for name in sorted(self.testers - set(inlined)):
                node = self.definitions[name]
                if not isinstance(node, ast.FunctionDef) or node.decorator_list or list(ast.iter_child_nodes(node.args)):
                    continue
                others = set().union(*(free_in(each) for each in self.tree.body if each is not node))
                is_simple = not has(node, ast.Return, ast.Yield, ast.YieldFrom, ast.Global, ast.Nonlocal)
                if is_simple and plain.count(name) == self.loads.count(name) and not locals_of(node) & others:
                    inlined[name] = node
                    bodies.append(node.body)
        return inlined

    def convert(self, body):
        for node in body:
            called = self.inlined.get(getattr(node.value.func, "id", None)) if is_call(node) else None
            if is_main_guard(node):
                # With no test in it, it only starts the program.
                self.convert(node.body if self.is_test(node) else [])
            elif is_remark(node) or isinstance(node, ast.Pass) or is_chatter(node) or self.is_theirs(node) or node in self.inlined.values():
                continue
            elif called:
                self.convert(called.body)
            elif isinstance(node, IMPORTS):
                self.convert_import(node)
            elif not isinstance(node, DEFINITIONS) and free_in(node) & self.asking:
                self.leave_out(node, "it asks for input")
                self.asking |= bound_in(node)
            elif isinstance(node, ast.Assert):
                self.convert_assert(node.test, node)
            elif not (self.keep_constant(node) or self.unroll(node) or self.convert_raising(node)):
                is_test = self.is_test(node)
                self.add(node, self.source.of(node) + ("\n" + PASSED if is_test else ""), value=PASSED if is_test else None)

    def convert_uncalled(self):
        """As pytest would run them."""
        for name, node in self.definitions.items():
            if name not in self.testers or name in self.loads:
                continue
            if name.startswith("test") and name in self.inlined:
                self.convert(node.body)
            elif name.startswith("test") and isinstance(node, ast.FunctionDef) and not node.args.args:
                self.add(node, "%s()\n%s" % (name, PASSED), uses=set(), value=PASSED)
            else:
                self.leave_out(node, "nothing calls %s" % name)

    def is_theirs(self, node):
        if node not in self.tree.body or not isinstance(node, (*DEFINITIONS, ast.Assign, ast.AnnAssign)):
            return False
        return bound_in(node) and bound_in(node) <= (self.theirs if isinstance(node, DEFINITIONS) else self.their_variables)

    def convert_import(self, node):
        stars = [each for each in ast.walk(self.tree) if isinstance(each, ast.ImportFrom) and each.names[0].name == "*"]
        is_hidden = any(each.module != self.module for each in stars)
        for alias, code in one_by_one(node):
            # Calls find the student's names by themselves.
            is_found = not alias.asname and not is_hidden and getattr(node, "module", None) == self.module
            is_used = alias.name == "*" or name_of(alias) in self.loads
            if is_used and not is_found:
                self.add(node, code, uses=set())

    def convert_assert(self, test, node):
        code = self.expression
        note = " ".join(str(node.msg.value if isinstance(node.msg, ast.Constant) else self.source.of(node.msg)).split()) if node.msg else None
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            for each in test.values:
                self.convert_assert(each, node)
            return
        if isinstance(test, ast.Compare) and len(test.ops) == 1 and isinstance(test.ops[0], (ast.Eq, ast.Is)):
            for actual, expected in ((test.left, test.comparators[0]), (test.comparators[0], test.left)):
                value = self.value_of(expected)
                may_change = names_in(actual) & names_in(expected) and not is_frozen(value)
                if literal(value) and not may_change and (value is None or isinstance(test.ops[0], ast.Eq)):
                    whole = "".join("%s = %s\n" % (name, literal(self.constants[name])) for name in sorted(names_in(expected) & self.unset))
                    return self.add(actual, code(actual), value=literal(value), note=note, whole="%sbool(%s)" % (whole, code(test)))
        is_denied = isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not)
        claim = test.operand if is_denied else test
        self.add(claim, code(claim) if isinstance(claim, ast.Compare) else "bool(%s)" % code(claim), value=repr(not is_denied), note=note)

    def expression(self, node):
        text = self.source.of(node)
        try:
            ast.parse(text, mode="eval")
            return text
        except SyntaxError:
            return "(%s)" % text

    def convert_raising(self, node):
        """try: f(); assert False / except ValueError: pass"""
        if not isinstance(node, ast.Try) or len(node.handlers) != 1 or node.finalbody:
            return False
        (first, *rest), handler = node.body + node.orelse, node.handlers[0]
        name = getattr(handler.type, "id", None) or getattr(handler.type, "attr", None)
        catches_failure = name in ("Exception", "BaseException", "AssertionError") and len(node.body) > 1
        is_shape = is_call(first) and len(rest) == 1 and always_fails(rest[0]) and all(isinstance(each, ast.Pass) or is_chatter(each) for each in handler.body)
        if not name or catches_failure or not is_shape:
            return False
        self.add(first, self.source.of(first), exception=name)
        return True

    def keep_constant(self, node):
        if not isinstance(node, ast.Assign) or len(node.targets) != 1 or not self.is_own(node.value):
            return False
        return self.bind(self.bindings(node.targets[0], self.value_of(node.value)))

    def unroll(self, node):
        if not isinstance(node, ast.For) or node.orelse or has(node, ast.Break, ast.Continue) or not has_assert(node) or not self.is_own(node.iter):
            return False
        try:
            rows = [self.bindings(node.target, row) for _, row in zip(range(MAX_ROWS + 1), self.value_of(node.iter, is_looped=True))]
        except TypeError:
            return False
        if None in rows or len(rows) * max(self.within, default=1) > MAX_ROWS:
            return False
        self.within.append(len(rows) * max(self.within, default=1))
        for row in rows:
            self.bind(row)
            self.convert(node.body)
        self.within.pop()
        return True

    def is_own(self, node):
        """It is no second name for a list that the script uses elsewhere, and so may change."""
        return all(is_frozen(self.constants[name]) or (self.loads.count(name) == 1 and not self.within) for name in names_in(node) & set(self.constants))

    def bindings(self, target, value):
        """Name → value. None where they cannot be held back."""
        if isinstance(target, ast.Name):
            return {target.id: value} if target.id not in self.read_later and literal(value) and not repeats_a_list(value) else None
        if not isinstance(target, (ast.Tuple, ast.List)) or not isinstance(value, (tuple, list)) or len(value) != len(target.elts) or repeats_a_list(value):
            return None
        each = [self.bindings(*pair) for pair in zip(target.elts, value)]
        return None if None in each else {name: value for one in each for name, value in one.items()}

    def bind(self, bindings):
        self.constants.update(bindings or {})
        self.unset |= set(bindings or {})
        return bool(bindings)

    def value_of(self, node, is_looped=False):
        """UNKNOWN unless it is made of constants alone."""
        known = {**{name: each for name, each in PURE.items() if name not in self.definitions}, **self.constants}
        for each in ast.walk(node):
            is_items = is_looped and isinstance(each, ast.Attribute) and each.attr == "items"
            if not (isinstance(each, OPERATIONS) or is_items or getattr(each, "id", None) in known):
                return UNKNOWN
        try:
            return eval(compile(ast.Expression(node), "<constant>", "eval"), {**known, "__builtins__": {}})
        except Exception:
            return UNKNOWN

    def add(self, node, code, uses=None, **expected):
        uses = free_in(node) | bound_in(node) if uses is None else uses
        is_replaced = isinstance(node, ast.Assign) and all(isinstance(each, ast.Name) for each in node.targets)
        for name in sorted((names_in(node.value) if is_replaced else uses) & self.unset):
            self.calls.append({"code": "%s = %s" % (name, literal(self.constants[name]))})
        self.unset -= uses
        for name in uses & set(self.constants):
            if name in bound_in(node) or not is_frozen(self.constants[name]):
                del self.constants[name]
        self.calls.append({"code": code, **{key: value for key, value in expected.items() if value is not None}})

    def leave_out(self, node, reason):
        if {"line": node.lineno, "reason": reason} not in self.left_out:
            self.left_out.append({"line": node.lineno, "reason": reason})


def literal(value):
    """None for what cannot be written so."""
    kind = type(value)
    if kind in (list, tuple, set, dict):
        items = [*value, *value.values()] if kind is dict else value
        if len(value) > MAX_CHARACTERS or not all(map(literal, items)):
            return None
    elif kind not in (type(None), bool, int, float, str, bytes) or (kind is float and value - value != 0) or (kind is int and value.bit_length() > 10000):
        return None
    text = "{%s}" % ", ".join(sorted(map(repr, value))) if kind is set and value else repr(value)
    return text if len(text) <= MAX_CHARACTERS else None


def is_frozen(value):
    return all(map(is_frozen, value)) if isinstance(value, tuple) else not isinstance(value, (list, set, dict))


def repeats_a_list(value):
    """As `[[0] * 3] * 3` does, which its literal would not."""
    values = [value]
    for each in values:
        values += each.values() if isinstance(each, dict) else each if isinstance(each, (list, tuple)) else []
    lists = [id(each) for each in values if isinstance(each, (list, set, dict))]
    return len(lists) != len(set(lists))


def has(node, *kinds):
    return any(isinstance(each, kinds) for each in ast.walk(node))


def has_assert(node):
    return any(isinstance(each, ast.Assert) or always_fails(each) and "AssertionError" in names_in(each) for each in ast.walk(node))


def always_fails(node):
    if isinstance(node, ast.Raise):
        return "AssertionError" in names_in(node)
    return isinstance(node, ast.Assert) and isinstance(node.test, ast.Constant) and not node.test.value


def is_call(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)


def is_chatter(node):
    """It only says how far the script has come, or ends it well."""
    if not is_call(node) or has(ast.Tuple(node.value.args), ast.Call):
        return False
    name = getattr(node.value.func, "id", None) or getattr(node.value.func, "attr", None)
    return name == "print" or (name in ("exit", "testmod") and not any(getattr(each, "value", 1) for each in node.value.args) and names_in(node) <= {"sys", "exit", "doctest", "testmod"})


def locals_of(function):
    declared = {name for each in ast.walk(function) if isinstance(each, ast.Global) for name in each.names}
    return {each.arg for each in ast.walk(function) if isinstance(each, ast.arg)}.union(*map(bound_in, function.body)) - declared


def free_in(node):
    return names_in(node) - (locals_of(node) if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) else set())


answer(read)
