"""Parsing a user's JSON, once it is known to be cheap to parse."""

import json
import re
from typing import Any

from recorder.files.text import RIGHT_FILE
from rules.errors import Problem

MOST_DOCUMENTS = 5000

_SPACE = re.compile(r"\s*")


def values_in(text: str) -> int:
    """At least as many as parsing would make. Each takes far more memory than its text."""
    return sum(map(text.count, ",[{"))


def parsed_json(text: str, name: str, hint: str) -> list[Any]:
    """The document; or each, where there is one to a line. Bound `values_in` it first."""
    decoder = json.JSONDecoder()
    documents: list[Any] = []
    at = 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            document, at = decoder.raw_decode(text, space.end())
            documents.append(document)
            if len(documents) > MOST_DOCUMENTS:
                raise Problem(f"{name} has more than {MOST_DOCUMENTS:,} values.", RIGHT_FILE)
    except RecursionError:
        raise Problem(f"{name} is nested too deeply.", hint) from None
    except json.JSONDecodeError as error:
        raise Problem(f"{name} is not valid JSON: {error}.", hint) from None
    except ValueError:
        raise Problem(f"{name} has a number of thousands of digits.", hint) from None
    return documents
