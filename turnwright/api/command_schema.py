"""Describes every command, from the models that validate them. A new rule's commands appear here by themselves."""

import re
from collections.abc import Iterator
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from pydantic import BaseModel
from pydantic.alias_generators import to_pascal

from campaign.play.undo import Undo
from rules.command import Command
from rules.core.prompts import Answer
from rules.engine.catalogue import rulebook_for, systems

Schema = dict[str, Any]


class AnyCommand:
    """Stands for all of them in `extend_schema`."""


class AnyCommandExtension(OpenApiSerializerExtension):
    target_class = AnyCommand

    def get_name(self, *_: Any) -> str:
        return "Command"

    def map_serializer(self, auto_schema: AutoSchema, direction: Any) -> Schema:
        references = []
        for name, schema in _named_commands():
            for title, part in {**schema.pop("$defs", {}), name: schema}.items():
                component = ResolvedComponent(title, ResolvedComponent.SCHEMA, part, title)
                auto_schema.registry.register_on_missing(component)
            references.append(component.ref)
        return {"anyOf": references, "description": "One of these, told apart by `type`."}


def _named_commands() -> Iterator[tuple[str, Schema]]:
    """Games that give a command the same fields share its schema."""
    variants: dict[str, list[tuple[Schema, list[str]]]] = {}
    for system in systems():
        for name, schema in _commands_of(system):
            known = variants.setdefault(name, [])
            if games := next((games for other, games in known if other == schema), None):
                games.append(system)
            else:
                known.append((schema, [system]))
    for name, known in sorted(variants.items()):
        for schema, games in known:
            titles = ", ".join(systems()[game].title for game in games)
            schema["description"] = f"{schema.get('description', '')}\n\nGames: {titles}.".strip()
            schema["title"] = name if len(known) == 1 else f"{name} ({', '.join(games)})"
            suffix = "" if len(known) == 1 else "".join(game.capitalize() for game in games)
            yield f"{to_pascal(re.sub('[^a-z0-9]', '_', name))}Command{suffix}", schema


def _commands_of(system: str) -> Iterator[tuple[str, Schema]]:
    rulebook = rulebook_for(system)
    yield "undo", _schema(Undo)
    for name, (_, model, _) in rulebook.commands.items():
        yield name, _schema(rulebook.extended(model, model))
    for kind, (_, prompt) in rulebook.prompts.items():
        schema, fields = _schema(Answer), _schema(rulebook.extended(prompt.answer, kind))
        schema["properties"] |= {name: each for name, each in fields["properties"].items() if name != "type"}
        schema["required"] = list(dict.fromkeys(schema["required"] + fields["required"]))
        schema |= {"$defs": fields.get("$defs", {}), "description": f"Answers a `{kind}` prompt."}
        yield f"answer {kind}", schema


def _schema(model: type[BaseModel]) -> Schema:
    schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
    schema["required"] = ["type", *schema.get("required", [])]
    # What every command takes comes last, so that its own fields are read first.
    common = Command.model_fields.keys() - {"type"}
    schema["properties"] = dict(sorted(schema["properties"].items(), key=lambda item: item[0] in common))
    return schema
