"""A project that has one of everything, and a request to each route that succeeds in it."""

import base64
import json
import secrets
from urllib.parse import urlencode

import httpx

from tests.experiment.samples import QUICK, reviews
from tests.people import people_frame
from tests.permissions.routes import JOB_OF, ROUTES
from tests.processes import eventually
from tests.users import add_user, bearer

PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(17)).decode()
TABLE = people_frame(60).to_csv(index=False).encode()
FILES = {
    "reviews.csv": reviews()[:200].to_csv(index=False).encode(),
    "triples.tsv": b"big\tlarge\tsmall\n",
    "pairs.txt": b"good fine 9\ngood bad 1\nbig small 2\n",
    "vectors.txt": b"good 1 0\nfine 1 1\nbad 0 1\n",
}


class World:
    """Its attributes are ids, under the names that paths give them."""

    slug, node_id, table_file = "gapminder", 0, TABLE

    def __init__(self, deployment):
        self.deployment = deployment
        self.tokens = {"owner": add_user(deployment)}
        self.http = httpx.Client(base_url=f"{deployment.url}/api/v1", timeout=120, trust_env=False)
        self.schema = self.http.get("/openapi.json").json()
        self.operations = {
            operation["operationId"]: operation | {"method": method, "path": path}
            for path, methods in self.schema["paths"].items()
            for method, operation in methods.items()
        }
        self.project_id = self.do("create_project")["id"]
        self._add_people()
        self._add_study()
        self._add_experiment()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.send("delete_project", self.tokens["owner"])
        self.http.close()

    def address(self, name):
        """The values of a route's path parameters."""
        wanted = self.operations[name].get("parameters", [])
        names = (each["name"] for each in wanted if each["in"] == "path")
        return {
            each: getattr(self, JOB_OF.get(name, "view_id") if each == "job_id" else each)
            for each in names
        }

    def sample(self, name):
        """The values of its query and its body, each by name. A file is `content`."""
        values = ROUTES[name].values
        return values(self) if callable(values) else values

    def send(self, name, token, values=None):
        operation = self.operations[name]
        body = dict(self.sample(name) if values is None else values)
        asked = {each["name"] for each in operation.get("parameters", []) if each["in"] == "query"}
        query = {each: body.pop(each) for each in asked & body.keys()}
        path = operation["path"].removeprefix("/api/v1").format(**self.address(name))
        # httpx's own encoders refuse NaN and half a surrogate pair, which some tests send.
        return self.http.request(
            operation["method"],
            f"{path}?{urlencode(query, doseq=True, errors='surrogatepass')}",
            content=body["content"] if "content" in body else json.dumps(body),
            headers={"Content-Type": "application/json"} | (bearer(token) if token else {}),
        )

    def inputs(self, name):
        """Each value of its query and body, as its path and its schema. 0 is a list's item."""
        operation = self.operations[name]
        for each in operation.get("parameters", []):
            if each["in"] == "query":
                yield from self._leaves(each["schema"], (each["name"],))
        if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
            yield from self._leaves(body["schema"], ())

    def _leaves(self, node, path, seen=()):
        if (name := node.get("$ref", "").rpartition("/")[2]) and name not in seen:
            yield from self._leaves(self.schema["components"]["schemas"][name], path, (*seen, name))
        if node.get("type") in ("string", "integer", "number"):
            yield path, node
        for part in node.get("anyOf", []) + node.get("oneOf", []):
            yield from self._leaves(part, path, seen)
        # Most dictionaries are by hyperparameter.
        others = {0: node.get("items"), "window": node.get("additionalProperties")}
        for key, part in (node.get("properties", {}) | others).items():
            if isinstance(part, dict):
                yield from self._leaves(part, (*path, key), seen)

    def do(self, route, /, **values):
        """As the owner."""
        reply = self.send(route, self.tokens["owner"], values or None)
        assert reply.is_success, f"{route}: {reply.text}"
        is_json = reply.content and reply.headers["content-type"] == "application/json"
        return reply.json() if is_json else reply.content

    def finished(self, job_id):
        job = self.http.get(f"/jobs/{job_id}?wait=60", headers=bearer(self.tokens["owner"])).json()
        assert job["state"] not in ("failed", "cancelled"), job
        return job_id if job["state"] == "succeeded" else self.finished(job_id)

    def at_rest(self):
        eventually(lambda: not self.do("list_jobs", state=["queued", "running"]))
        return eventually(lambda: not (now := self.do("get_experiment"))["busy"] and now)

    @property
    def version(self):
        return self.do("get_study")["version"]

    @property
    def label_version(self):
        return self.do("get_experiment")["labels"][0]["version"]

    def _add_people(self):
        for role in ("editor", "viewer"):
            self.tokens[role] = add_user(self.deployment, self.project_id, role)
        bystander = add_user(self.deployment, self.project_id, "viewer", invited=True)
        self.user_id = self.send("get_me", bystander).json()["id"]
        self.newcomer = secrets.token_hex(8)
        self.tokens["newcomer"] = add_user(self.deployment, name=self.newcomer)
        self.token_id = self.do("create_token")["id"]
        self.digest = self.do("store_address_part", text=self.newcomer)["digest"]

    def _add_study(self):
        reading = self.do("upload_table")
        self.table_id = reading["table_id"]
        self.finished(reading["id"])
        self.study_id = self.do("create_study")["id"]
        self.do("split_class", version=self.version, attribute="town")
        self.view_id = self.finished(self.do("create_view")["id"])
        for name in (
            *("create_embedding", "weigh_evidence", "explain_rows", "create_export"),
            *("find_clusters", "measure_trust"),
        ):
            setattr(self, name, self.finished(self.do(name)["id"]))
        figures = [{"title": "Map", "png": PNG}]
        finding = self.do("save_study_finding", name="Seen", view=self.view_id, figures=figures)
        self.finding_id, self.figure_id = finding["id"], finding["figures"][0]["id"]
        words = self.do("upload_table", name="words.csv", content=b"word,tone\ngood,1\nbad,-1\n")
        self.lexicon_table = words["table_id"]

    def _add_experiment(self):
        for name, content in FILES.items():
            upload = self.do("stage_file", name=name, content=content)
            setattr(self, name.partition(".")[0], upload["id"])
        self.corpus_id = self.do("create_corpus")["id"]
        eventually(lambda: self.do("get_corpus")["profile"])
        self.experiment_id = self.do("create_experiment")["id"]
        self.label_id = self.do("import_labels")[0]["id"]
        self.word_set_id = self.do("add_word_set", upload=self.pairs, name="First")["id"]
        self.sweep_id = self.do("start_sweep", space={"window": [2, 3]}, fixed=QUICK)["id"]
        self.model_id, self.other_model = (model["id"] for model in self.at_rest()["models"])
        for name in ("evaluate_model", "export_model", "create_atlas"):
            setattr(self, name, self.finished(self.do(name)["id"]))
        self.failed_job = self.do("upload_table", name="empty.csv", content=b"")["id"]
        self.at_rest()
        self.archive = self.do("export_project")
