"""Finding what a variant's `remove` names, and a tree without it."""

from collections.abc import Callable, Collection

from rulekit.diagnostics import Fix, Hint, Span, listing, nearest, rewrite
from rulekit.source.claims import KeyPath
from rulekit.source.key_hints import as_name
from rulekit.source.names import bare_name, name_at
from rulekit.source.near_names import titles
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, leaves

ATTACHING = ("before", "after")


class Finder:
    """Looks up dotted paths in one ruleset. Each mapping is indexed once."""

    def __init__(self, root: Mapping) -> None:
        self._root = root
        self._indexes: dict[KeyPath, dict[str, Node]] = {}

    def find(self, dotted: str) -> tuple[KeyPath, bool]:
        """The path that `dotted` spells, and whether anything stands there."""
        node: Node = self._root
        path: KeyPath = ()
        rest = dotted
        while rest:
            names = self._index(node, path)
            # The name of an invariant is a sentence, which may have dots of its own.
            step, _, after = (rest, "", "") if rest in names else rest.partition(".")
            step = name_at(path, step)
            if step not in names:
                return (*path, step, *filter(None, after.split(".")[:3])), False
            node, path, rest = names[step], (*path, step), after
        return path, True

    def node_at(self, path: KeyPath) -> Node | None:
        dotted = ".".join(path)
        return self._indexes[path[:-1]][path[-1]] if self.find(dotted) == (path, True) else None

    def hint(self, path: KeyPath, span: Span) -> Hint:
        """For a path that `find` didn't find, which is written at `span`."""
        known: KeyPath = ()
        while path[len(known)] in self._indexes[known]:
            known = path[: len(known) + 1]
        step, names = path[len(known)], self._indexes[known]
        if not known and (hint := self._without_its_section(path, span)):
            return hint
        if not names:
            return f"`{'.'.join(known)}` can only be removed as a whole"
        if near := nearest(step, names):
            return Fix(
                f"did you mean `{near}`?", span, ".".join((*known, near, *path[len(known) + 1 :]))
            )
        return f"there is {listing(names, 'and')}"

    def _without_its_section(self, path: KeyPath, span: Span) -> Hint:
        word = as_name(path[0])
        spellings = (path[0], word, titles(self._root).get(word))
        for key, node in self._root:
            for name in self._index(node, (key.text,)).keys() & spellings:
                return rewrite(
                    span, ".".join((key.text, name, *path[1:])), "name its section too: {}"
                )
        for section in ("dice", "enums", "pieces"):
            for key, node in self._root.section(section):
                if any(leaf.text in spellings for leaf in leaves(node)):
                    return (
                        f"it is a value in `{section}.{key.text}`: give that list anew, without it"
                    )
        return None

    def _index(self, node: Node, path: KeyPath) -> dict[str, Node]:
        if path not in self._indexes:
            self._indexes[path] = {
                name_at(path, key.text): value for layer in layers(node) for key, value in layer
            }
        return self._indexes[path]


def layers(node: Node | None) -> tuple[Mapping, ...]:
    """`before` and `after` are one mapping, or a list of them."""
    items = node.items if isinstance(node, Sequence) else (node,)
    return tuple(item for item in items if isinstance(item, Mapping) and item.entries)


def without(root: Mapping, paths: Collection[KeyPath]) -> Mapping:
    parents = {path[:length] for path in paths for length in range(len(path))}

    def prune(node: Node, path: KeyPath) -> Node:
        if path not in parents or isinstance(node, Scalar):
            return node
        if isinstance(node, Sequence):
            return Sequence(tuple(prune(item, path) for item in node.items), node.span)
        return prune_mapping(node, path)

    def prune_mapping(node: Mapping, path: KeyPath) -> Mapping:
        steps = (((*path, name_at(path, key.text)), key, value) for key, value in node)
        kept = tuple((key, prune(value, at)) for at, key, value in steps if at not in paths)
        return Mapping(kept, node.span)

    return prune_mapping(root, ())


def dependants(root: Mapping, is_gone: Callable[[KeyPath], bool]) -> set[KeyPath]:
    """The scores, narration and attached statements of rules and actions that are gone."""
    found: set[KeyPath] = set()
    for strategy, scores in root.section("strategies"):
        for key, _ in scores if isinstance(scores, Mapping) else ():
            if is_gone(("actions", bare_name(key.text))):
                found.add(("strategies", strategy.text, key.text))
    for key, _ in root.section("look").section("tell"):
        if is_gone(("actions", bare_name(key.text))):
            found.add(("look", "tell", key.text))
    finder = Finder(root)
    for when in ATTACHING:
        for layer in layers(root.get(when)):
            for key, _ in layer:
                standing = [path for path in targets(key) if finder.find(".".join(path))[1]]
                if any(map(is_gone, targets(key))) and all(map(is_gone, standing)):
                    found.add((when, bare_name(key.text)))
    return found


def targets(key: Scalar) -> tuple[KeyPath, ...]:
    """What a key of `before` or `after` could stand for."""
    section, _, name = bare_name(key.text).rpartition(".")
    return ((section, name),) if section else (("rules", name), ("actions", name))
