"""Walk an SDK's type and our schema side by side."""

from collections.abc import Iterable, Iterator

from codegen.schemas import Module, Schema, target


def gaps(module: Module, theirs: dict[str, Schema]) -> list[str]:
    """One line for each field, block type and enum value that `module` lacks."""
    walk = _Walk(module.definitions)
    found = {gap for name, schema in theirs.items() for gap in walk.compare(schema, [module.definitions[name]], name)}
    return sorted(f"{module.name} {gap}" for gap in found)


class _Walk:
    def __init__(self, definitions: dict[str, Schema]) -> None:
        self.definitions = definitions
        self.names = {id(schema): name for name, schema in definitions.items()}
        self.visited: set[tuple[int, ...]] = set()

    def options(self, schemas: Iterable[Schema]) -> Iterator[Schema]:
        for schema in schemas:
            if "$ref" in schema:
                yield from self.options([self.definitions[target(schema)]])
            elif "properties" not in schema and (union := schema.get("anyOf") or schema.get("oneOf")):
                yield from self.options(union)
            else:
                yield schema

    def words(self, schemas: Iterable[Schema]) -> set[str]:
        values = (value for option in self.options(schemas) for value in option.get("enum", [option.get("const")]))
        return {value for value in values if isinstance(value, str)}

    def tags(self, schema: Schema) -> set[str]:
        return self.words([schema["properties"].get("type", {})])

    def compare(self, theirs: Schema, schemas: list[Schema], where: str) -> Iterator[str]:
        ours = list(self.options(schemas))
        where = next((target(schema) for schema in schemas if "$ref" in schema), where)
        if not any(_takes_any("string", option) for option in ours):
            yield from (f"{where}: value {word}" for word in self.words([theirs]) - self.words(ours))
        for option in self.options([theirs]):
            if "items" in option and (items := [own["items"] for own in ours if "items" in own]):
                yield from self.compare(option["items"], items, where)
            if "properties" in option and not any(_takes_any("object", own) for own in ours):
                yield from self.compare_object(option, [own for own in ours if "properties" in own], where)

    def compare_object(self, theirs: Schema, ours: list[Schema], where: str) -> Iterator[str]:
        tags = self.tags(theirs)
        matches = [own for own in ours if not (tags and self.tags(own)) or tags & self.tags(own)]
        if not matches:
            yield from (f"{where}: type {tag}" for tag in tags or ["object"])
            return
        if (pair := (id(theirs), *map(id, matches))) in self.visited:
            return
        self.visited.add(pair)
        where = self.names.get(id(matches[0]), where)
        if len(tags) == 1 and tags != self.tags(matches[0]):  # one of ours stands for several of theirs
            where += f"[{min(tags)}]"
        for name, member in theirs["properties"].items():
            if members := [own["properties"][name] for own in matches if name in own["properties"]]:
                yield from self.compare(member, members, f"{where}.{name}")
            elif all(own.get("additionalProperties") is False for own in matches):
                yield f"{where}: field {name}"


def _takes_any(kind: str, schema: Schema) -> bool:
    """Whether it is left open for values of that JSON type."""
    return kind in schema.get("type", kind) and not schema.keys() & {"enum", "const", "properties"}
