"""Checks requests against Discord's OpenAPI description, if that is beside the project."""

import json
from functools import cache
from pathlib import Path

import jsonschema_rs

DESCRIPTION = Path(__file__).parents[2] / "shared/data/discord/openapi.json"

CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback", "post"
FOLLOW_UP = "/webhooks/{webhook_id}/{webhook_token}", "post"
EDIT = "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}", "patch"
COMMANDS = "/applications/{application_id}/commands", "put"


def schema_breaches(operation, body):
    validator = _validator(*operation)
    if validator and not validator.is_valid(body):
        yield f"Discord's schema refuses {json.dumps(body, ensure_ascii=False)}"


@cache
def _validator(path, method):
    if not DESCRIPTION.exists():
        return None
    description = json.loads(DESCRIPTION.read_text(encoding="utf-8"))
    # discord.py sends ids as numbers, as Discord's own examples do for new files.
    description["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    request = description["paths"][path][method]["requestBody"]["content"]["application/json"]
    schema = request["schema"] | {"components": description["components"]}
    return jsonschema_rs.Draft202012Validator(schema)
