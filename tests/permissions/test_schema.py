"""No request gets a 5xx, and every response is as the OpenAPI schema says.

Requests are about a world's objects, since made-up ids would get no further than a 404.
`FUZZ_EXAMPLES=50` searches for longer.
"""

import os

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from tests.permissions.routes import ROUTES
from tests.users import add_user, bearer

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
AWKWARD = {
    "string": ["a\0", "\ud800"],
    "integer": [-1, 2**31, 10**30],
    "number": [1e308, float("nan")],
}


def generated(operation, address):
    """Schemathesis's requests: some that the schema allows, and some that it does not."""
    cases = []
    bounded = settings(
        max_examples=int(os.environ.get("FUZZ_EXAMPLES", 3)),
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )

    @bounded
    @given(
        st.one_of(operation.as_strategy(mode, path_parameters=address) for mode in GenerationMode)
    )
    def collect(case):
        cases.append(case)

    collect()
    return cases


def with_value(values, path, value):
    if not path:
        return value
    key, *rest = path
    if key == 0:
        first, *others = values if isinstance(values, list) and values else [None]
        return [with_value(first, rest, value), *others]
    values = values if isinstance(values, dict) else {}
    return values | {key: with_value(values.get(key), rest, value)}


def exchanges(world, name, operation, token, session):
    """Requests to one route, with their responses. The last is the one that succeeds."""
    address = world.address(name)
    plain = operation.Case(path_parameters=address)
    if inputs := dict.fromkeys((path, schema["type"]) for path, schema in world.inputs(name)):
        for case in generated(operation, address):
            yield case, case.call(world.deployment.url, session, bearer(token)), case.body
            # Among made-up columns and versions, a value would be refused before it is used.
            for field, value in (case.body if isinstance(case.body, dict) else {}).items():
                values = world.sample(name) | {field: value}
                yield plain, world.send(name, token, values), (field, value)
    for path, kind in inputs:
        for value in AWKWARD[kind]:
            values = with_value(world.sample(name), path, value)
            yield plain, world.send(name, token, values), (path, value)
    yield plain, world.send(name, token), "its sample"


def test_no_request_fails_and_the_schema_is_true(deployment, world):
    schema = schemathesis.openapi.from_dict(world.schema)
    admin, faults, sent = add_user(deployment, admin=True), [], 0
    # A generated training could take hours. Those that are left go with the project.
    with deployment.paused(), requests.Session() as session:
        session.trust_env = False
        for name, route in ROUTES.items():
            operation = schema[world.operations[name]["path"]][world.operations[name]["method"]]
            token = admin if route.least == "admin" else world.tokens["owner"]
            for case, response, about in exchanges(world, name, operation, token, session):
                sent += 1
                try:
                    case.validate_response(response, CHECKS)
                except FailureGroup as group:
                    faults += [f"{name}, {about!r:.300}: {each}"[:900] for each in group.exceptions]
    assert not faults, "\n".join(faults)
    assert sent > 1000
