"""What the readers of a teacher's files share. They run in a process of their own, and never run the file."""
import ast
import json
import sys
import warnings

import nim_notebook

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


def answer(read):
    """Passes the JSON of stdin to `read`, and prints what that gives."""
    warnings.simplefilter("ignore")
    try:
        result = read(**json.loads(sys.stdin.buffer.read().decode("utf-8")))
    except SyntaxError as error:
        result = {"mistakes": [{"line": error.lineno or 1, "message": "This is not valid Python %d.%d: %s." % (*sys.version_info[:2], error.msg)}]}
    except (ValueError, RecursionError, MemoryError) as error:
        result = {"mistakes": [{"line": 1, "message": "Python cannot read this file: %s." % (str(error) or "it is nested too deeply")}]}
    print(json.dumps(result))


def without_broken_cells(script):
    """They are passed over when a notebook runs. One with examples stays, so that its mistake is reported."""
    lines = script.split("\n")
    for cell in nim_notebook.cells_in(lines):
        if cell.parse()[1] and not any(">>>" in line for line in cell.lines):
            lines[cell.start : cell.start + len(cell.lines)] = [""] * len(cell.lines)
    return "\n".join(lines)


class Source:
    def __init__(self, text):
        text = without_broken_cells(text) if text.startswith(nim_notebook.HEADER) else text
        self.tree = ast.parse(text)
        self.lines = [line.encode("utf-8") for line in text.split("\n")]

    def of(self, node):
        """Its text, moved to the left margin. The lines within a string stay as they are."""
        first = min([node.lineno] + [each.lineno for each in getattr(node, "decorator_list", [])])
        lines = self.lines[first - 1 : node.end_lineno]
        margin = len(lines[0]) - len(lines[0].lstrip())
        texts = (each for each in ast.walk(node) if isinstance(each, (ast.Constant, ast.JoinedStr)))
        kept = {number for each in texts for number in range(each.lineno + 1, each.end_lineno + 1)}
        lines[-1] = lines[-1][: node.end_col_offset]
        rest = [line if number in kept or line[:margin].strip() else line[margin:] for number, line in enumerate(lines[1:], first + 1)]
        return b"\n".join([lines[0][node.col_offset :]] + rest).decode("utf-8")


def is_main_guard(node):
    return isinstance(node, ast.If) and isinstance(node.test, ast.Compare) and "__name__" in names_in(node.test) and isinstance(node.test.ops[0], ast.Eq)


def is_remark(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def names_in(node, context=ast.AST):
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, context)}


def name_of(alias):
    return alias.asname or alias.name.split(".")[0]


def bound_in(node):
    if isinstance(node, DEFINITIONS):
        return {node.name}
    if isinstance(node, IMPORTS):
        return set(map(name_of, node.names))
    own = {node.id} if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load) else set()
    return own.union(*(bound_in(each) for each in ast.iter_child_nodes(node) if not isinstance(each, ast.comprehension)))


def one_by_one(node):
    """The code of an import for each of its names, so that one which is missing takes no other with it."""
    start = "from %s%s " % ("." * node.level, node.module or "") if isinstance(node, ast.ImportFrom) else ""
    return [(each, "%simport %s%s" % (start, each.name, " as " + each.asname if each.asname else "")) for each in node.names]


def modules_in(tree):
    """Those that it imports, in order."""
    imports = sorted((each for each in ast.walk(tree) if isinstance(each, IMPORTS)), key=lambda each: each.lineno)
    return [name for each in imports for name in ([each.module or ""] if isinstance(each, ast.ImportFrom) else [alias.name for alias in each.names])]
