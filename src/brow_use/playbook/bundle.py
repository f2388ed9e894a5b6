"""Joins whole modules of ours into the text of one file."""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterable
from importlib.resources import files


class Bundle:
    """Holds the named modules, each after those of ours that it imports."""

    def __init__(self, modules: Iterable[str]) -> None:
        self._bodies: dict[str, str] = {}
        self._imports: defaultdict[str, set[str]] = defaultdict(set)
        for module in modules:
            self._add(f"brow_use.{module}")

    @property
    def imports(self) -> str:
        """Returns the modules' imports from other packages, with the standard library first."""
        groups: tuple[list[str], list[str]] = ([], [])
        for start, names in sorted(self._imports.items(), key=lambda item: (bool(item[1]), item[0])):
            is_standard = start.split()[1].partition(".")[0] in sys.stdlib_module_names
            groups[0 if is_standard else 1].append(f"{start} {', '.join(sorted(names))}".strip())
        return "\n\n".join("\n".join(group) for group in groups if group)

    @property
    def code(self) -> str:
        return "\n\n\n".join(self._bodies.values())

    def _add(self, module: str) -> None:
        if module in self._bodies:
            return
        package, _, name = module.rpartition(".")
        source = (files(package) / f"{name}.py").read_text("utf-8")
        tree = ast.parse(source)
        imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
        for node in imports:
            if isinstance(node, ast.Import):
                self._imports[ast.unparse(node)] = set()
            elif node.module and node.module.startswith("brow_use."):
                self._add(node.module)
            else:
                self._imports[f"from {node.module} import"] |= set(map(ast.unparse, node.names))
        heading = (ast.get_docstring(tree) or name).partition("\n")[0]
        body = source.split("\n")[(imports or tree.body[:1])[-1].end_lineno :]
        self._bodies[module] = f"# --- {heading}\n" + "\n".join(body).rstrip()
