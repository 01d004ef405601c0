"""Matching an identity provider's claims to an entry under `people` in the project."""

import json
from collections.abc import Mapping
from typing import Any

from tieout.project.specs import PeopleSpec, ProviderSpec

Claims = dict[str, list[str]]
"""Each claim's values, as text. A nested claim has a dotted name: `realm_access.roles`."""

SELF_DECLARED = ("email", "phone_number")
"""Providers let people type these in, and say in `…_verified` whether they were checked."""


def verified(received: Mapping[str, Any]) -> Claims:
    claims = _flattened(received)
    for name in SELF_DECLARED:
        if claims.get(f"{name}_verified") != ["true"]:
            claims.pop(name, None)
    claims["email"] = [address.lower() for address in claims.get("email", ())]
    claims["email_domain"] = [address.rpartition("@")[2] for address in claims["email"]]
    return {name: values for name, values in claims.items() if values}


def needed(provider: ProviderSpec) -> set[str]:
    return {provider.user_claim, *(name for people in provider.people for name in people.claims)}


def admitted(provider: ProviderSpec | None, claims: Claims) -> PeopleSpec | None:
    """None if the project now tests a claim that was not stored, since a later, wider entry might match wrongly."""

    def fits(people: PeopleSpec) -> bool:
        return all(set(wanted) & set(claims[name]) for name, wanted in people.claims.items())

    return next(filter(fits, provider.people), None) if provider and needed(provider) <= claims.keys() else None


def _flattened(received: Mapping[str, Any], prefix: str = "") -> Claims:
    claims: Claims = {}
    for name, value in received.items():
        if isinstance(value, Mapping):
            claims |= _flattened(value, f"{prefix}{name}.")
        elif value not in (None, ""):
            values = value if isinstance(value, list) else [value]
            claims[prefix + name] = [each if isinstance(each, str) else json.dumps(each) for each in values]
    return claims
