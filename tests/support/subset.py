"""The part of Python that the firmware may use."""

import ast

ALLOWED = (
    *(ast.Return, ast.Assign, ast.AugAssign, ast.For, ast.If, ast.Continue, ast.Break, ast.Expr, ast.IfExp),
    *(ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call, ast.Constant, ast.Attribute, ast.Subscript, ast.Name),
    *(ast.expr_context, ast.boolop, ast.unaryop, ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.LShift),
    *(ast.RShift, ast.BitAnd, ast.BitOr, ast.BitXor, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)
BUILT_IN = {"range", "min", "max", "abs", "len"}
START_UP = {"reserve", "new_words"}
WORD_TABLES = {"at", "codes", "ex"}


def offences(sources):
    """What these modules do that a minicomputer's program could not."""
    modules = [ast.parse(source) for source in sources]
    nodes = [node for module in modules for node in ast.walk(module)]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name not in START_UP]
    calls = {function.name: set() for function in functions}
    found = [f"class {node.name}" for node in nodes if isinstance(node, ast.ClassDef)]
    found += [f"import {name}" for name in _imports(nodes) if name.split(".")[0] not in ("firmware", "array")]
    for function in functions:
        body = function.body[1:] if ast.get_docstring(function) else function.body
        for node in (node for statement in body for node in ast.walk(statement)):
            if fault := _fault(node, calls):
                found.append(f"{function.name}: {fault}")
            elif isinstance(node, ast.Call):
                calls[function.name].add(node.func.id)
    return found + [f"{name}: recursion" for name in calls if name in _reachable(name, calls)]


def _imports(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or "."


def _fault(node, functions):
    if not isinstance(node, ALLOWED):
        return type(node).__name__
    if isinstance(node, ast.Constant) and not isinstance(node.value, int):
        return f"constant {node.value!r}"
    if isinstance(node, ast.Attribute) and (ast.unparse(node.value) not in WORD_TABLES or not node.attr.isupper()):
        return ast.unparse(node)
    if isinstance(node, ast.Call) and ast.unparse(node.func) not in {*BUILT_IN, *functions}:
        return f"call of {ast.unparse(node.func)}"
    if isinstance(node, ast.For) and not _fixed(node.iter):
        return f"loop over {ast.unparse(node.iter)}"
    return None


def _fixed(bound):
    names = {node.id for node in ast.walk(bound) if isinstance(node, ast.Name)} - WORD_TABLES - {"range"}
    text = ast.unparse(bound)
    return text.startswith("range(") and (text == "range(len(core))" or all(name.isupper() for name in names))


def _reachable(name, calls):
    seen, waiting = set(), list(calls[name])
    while waiting:
        if (callee := waiting.pop()) not in seen:
            seen.add(callee)
            waiting += calls.get(callee, ())
    return seen
