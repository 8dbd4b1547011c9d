"""A file → its doctests, as languages/python/doctests.ts has them. doctest parses each docstring. Its own way to find them
would run the file, so they are looked for in the syntax tree, in the same places."""
import ast
import doctest
import re

from nim_source import DEFINITIONS, IMPORTS, Source, answer, bound_in, is_main_guard, is_remark, modules_in, name_of, names_in, one_by_one

OF_MODULE = "module docstring"
COMPUTED = "These examples are worked out as the file runs, and nim does not run it. Write them as one plain string."


def read(text, isText):
    mistakes = []
    if isText:
        found, file = {"": (text, 1)}, {"statements": [], "imports": [], "flags": []}
    else:
        source = Source(text)
        found = docstrings_in(source.tree, mistakes)
        file = {"statements": statements_in(source), "imports": modules_in(source.tree), "flags": flags_in(source.tree)}
    docstrings = []
    for name in sorted(found, key=lambda name: (name != OF_MODULE, name)):
        try:
            examples = examples_in(*found[name], file["flags"])
        except ValueError as error:
            offset, problem = re.match(r"(?s)(?:line (\d+) of the .*? (?=has |lacks ))?(.*)", str(error)).groups()
            mistakes.append({"line": found[name][1] + max(int(offset or 1), 1) - 1, "message": "doctest refuses this line, which %s." % problem})
            continue
        if examples:
            docstrings.append({"name": name, "examples": examples})
    if isText:
        codes = "\n".join(each["code"] for docstring in docstrings for each in docstring["examples"])
        file["imports"] = re.findall(r"(?m)^(?:from|import) +([\w.]+)", codes)
    return dict(file, docstrings=docstrings, mistakes=mistakes)


def examples_in(text, first_line, usual):
    examples = []
    for each in doctest.DocTestParser().get_examples(text):
        flags = [name for name, flag in doctest.OPTIONFLAGS_BY_NAME.items() if each.options.get(flag, name in usual)]
        if "SKIP" not in flags:
            examples.append({"code": each.source[:-1], "want": each.want, "exception": each.exc_msg or "", "flags": flags, "line": first_line + each.lineno})
    return examples


def docstrings_in(tree, mistakes):
    """Name → the text and its first line."""
    found, constants, table = {}, {}, {}

    def text_of(node):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return node.value, node.lineno
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            left, right = text_of(node.left), text_of(node.right)
            return left and right and (left[0] + right[0], left[1])
        return constants.get(node.id) if isinstance(node, ast.Name) else None

    def add_entries(keys, values):
        for key, value in zip(keys, values):
            name = key if isinstance(key, str) else (text_of(key) or [None])[0]
            if name is not None and text_of(value):
                table[name] = text_of(value)
            # A function or class of this file has been found already.
            elif name is None or dotted(value) not in found:
                mistakes.append({"line": value.lineno, "message": COMPUTED})

    def assign(target, value, prefix):
        name = dotted(target)
        if name == "__test__" and isinstance(value, ast.Dict):
            add_entries(value.keys, value.values)
        elif name == "__test__" and isinstance(value, ast.Call) and dotted(value.func) == "dict" and not value.args:
            add_entries([each.arg for each in value.keywords], [each.value for each in value.keywords])
        elif isinstance(target, ast.Subscript) and dotted(target.value) == "__test__":
            # Before Python 3.9, the key has a node around it.
            add_entries([target.slice.value if type(target.slice).__name__ == "Index" else target.slice], [value])
        elif name.split(".")[-1] == "__doc__" and text_of(value):
            found[(prefix + name)[: -len(".__doc__")] or OF_MODULE] = text_of(value)
        elif (name == "__test__" and not isinstance(value, ast.Constant)) or (name.endswith("__doc__") and has_examples(value)):
            mistakes.append({"line": value.lineno, "message": COMPUTED})
        elif not prefix:
            constants[name] = text_of(value)

    def search(owner, name, prefix):
        first = owner.body[0] if owner.body else None
        found[name] = (is_remark(first) and text_of(first.value)) or ("", 1)
        for node in flattened(owner.body) if isinstance(owner, (ast.Module, ast.ClassDef)) else []:
            # A property has the docstring of its getter.
            if isinstance(node, DEFINITIONS) and not any(dotted(each).endswith((".setter", ".deleter")) for each in node.decorator_list):
                for replaced in [each for each in found if each.startswith(prefix + node.name + ".")]:
                    del found[replaced]
                search(node, prefix + node.name, prefix + node.name + ".")
            elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
                for target in getattr(node, "targets", None) or [node.target]:
                    assign(target, node.value, prefix)
            elif isinstance(node, (ast.Expr, ast.AugAssign)) and "__test__" in names_in(node):
                mistakes.append({"line": node.lineno, "message": COMPUTED})

    search(tree, OF_MODULE, "")
    found = {name: each for name, each in found.items() if ">>>" in each[0]}
    return {**found, **{"__test__." + name if name in found else name: each for name, each in table.items()}}


def flattened(body):
    """With the statements within `if`, `try` and `with`. Of two branches the first counts, so it comes last."""
    for node in body:
        if isinstance(node, (ast.If, ast.Try, ast.With)):
            others = [each for handler in getattr(node, "handlers", []) for each in handler.body] + getattr(node, "orelse", [])
            yield from flattened(others + ([] if is_main_guard(node) else node.body))
        else:
            yield node


def dotted(node):
    return "%s.%s" % (dotted(node.value), node.attr) if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def has_examples(node):
    return any(isinstance(each, ast.Constant) and isinstance(each.value, str) and ">>>" in each.value for each in ast.walk(node))


def flags_in(tree):
    """Those that the file's own call of testmod() gives to all its examples."""
    calls = (each for each in ast.walk(tree) if isinstance(each, ast.Call) and dotted(each.func).endswith("testmod"))
    words = {dotted(node).split(".")[-1] for call in calls for each in call.keywords if each.arg == "optionflags" for node in ast.walk(each)}
    return sorted(words & set(doctest.OPTIONFLAGS_BY_NAME))


def statements_in(source):
    """Those at the top level that examples may need. None has an example in it."""
    body = [each for each in source.tree.body if not is_main_guard(each)]
    defined = set().union(*(bound_in(each) for each in flattened(body) if not isinstance(each, IMPORTS)))
    statements = []
    for node in body:
        if isinstance(node, IMPORTS):
            for alias, code in one_by_one(node):
                gives = [] if alias.name == "*" or getattr(node, "module", "") == "__future__" else [name_of(alias)]
                statements.append({"code": code, "gives": gives, "uses": [], "isImport": alias.name != "*" and name_of(alias) not in defined})
        elif not (is_remark(node) or has_examples(node) or names_in(node) & {"doctest", "testmod", "__test__"}):
            changed = set() if isinstance(node, DEFINITIONS) else set(map(changed_by, ast.walk(node))) & defined
            statements.append({"code": source.of(node), "gives": sorted(bound_in(node) | changed), "uses": sorted(names_in(node)), "isImport": False})
    return statements


def changed_by(node):
    """The `rows` of `rows.append(1)` or `rows[0] = 1`."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        node = node.value.func
    elif not isinstance(getattr(node, "ctx", None), ast.Store):
        return None
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return getattr(node, "id", None)


answer(read)
