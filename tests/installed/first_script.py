"""A user's script, with no `__main__` guard, that opens the web app and both examples."""

import re
import sys
import time

import httpx

import tacit

assert tacit.__file__.startswith(sys.prefix)

with tacit.local("home") as lab:
    http = httpx.Client(base_url=lab.url, follow_redirects=True, trust_env=False, timeout=120)
    page = http.get(lab.link).raise_for_status().text
    assert "svelte" in http.get(re.search(r'src="(.+?\.js)"', page)[1]).raise_for_status().text

    http.headers["Origin"] = lab.url
    project = f"/api/v1/projects/{lab.project_id}"
    http.post(f"{project}/experiment-example").raise_for_status()
    reading = http.post(f"{project}/examples/gapminder").raise_for_status().json()
    http.get(f"/api/v1/jobs/{reading['id']}", params={"wait": 60}).raise_for_status()

    study = lab.tables()[0].study()
    study.split("continent")
    view = study.project(clr=0.3)
    print(len(view.frame()), "countries")
    print(view.explain(view.frame().label.str.contains("Africa")).summary)
    assert view.evidence.supported

    (experiment,) = lab.experiments()
    while not experiment.models():
        time.sleep(0.2)
    print(len(experiment.models()[0].neighbours("freedom")), "neighbours")
    lab.report("findings.html")
