"""Which rule a name means, among grammars that import from each other."""

from collections.abc import Iterator, Mapping

from sokhan.files.spelling import did_you_mean
from sokhan.language.jsgf import Mistake, Reference, Source, walk


def visible_rules(name: str, sources: Mapping[str, Source]) -> dict[str, str]:
    """The names that the grammar `name` may use, each with the `grammar.rule` that it stands for."""
    source = sources[name]
    public = _public_rules(sources)
    visible = {full: full for full in public}
    for wanted in source.imports:
        visible |= {full.rpartition(".")[2]: full for full in public if _imports(wanted, full)}
    for rule in source.rules:
        visible[rule.name] = visible[f"{source.name}.{rule.name}"] = f"{name}.{rule.name}"
    return visible


def naming_mistakes(name: str, sources: Mapping[str, Source]) -> Iterator[Mistake]:
    source, public, visible = sources[name], _public_rules(sources), visible_rules(name, sources)
    for wanted in source.imports:
        if not any(_imports(wanted, full) for full in public):
            offered = [*public, *(f"{other}.*" for other in sources if other != name)]
            yield Mistake(wanted.line, f"there is no <{wanted.name}> to import", did_you_mean(wanted.name, offered))
    defined = set()
    for rule in source.rules:
        if rule.name in defined:
            yield Mistake(rule.line, f"<{rule.name}> is defined twice", "Join the two with |.")
        defined.add(rule.name)
        for node, _ in walk(rule.expansion):
            if isinstance(node, Reference) and node.name not in visible:
                elsewhere = next((full for full in public if full.endswith(f".{node.name}")), None)
                hint = f"Add 'import <{elsewhere}>;'." if elsewhere else did_you_mean(node.name, visible)
                yield Mistake(node.line, f"the rule <{node.name}> is not defined", hint)


def _public_rules(sources: Mapping[str, Source]) -> list[str]:
    return [f"{name}.{rule.name}" for name, source in sources.items() for rule in source.rules if rule.public]


def _imports(wanted: Reference, full: str) -> bool:
    return wanted.name in (full, full.rpartition(".")[0] + ".*")
