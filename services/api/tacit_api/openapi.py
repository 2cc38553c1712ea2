"""Print the OpenAPI schema, from which the web app's types are generated."""

import json

from tacit_api.app import create_app

if __name__ == "__main__":
    print(json.dumps(create_app().openapi()))
