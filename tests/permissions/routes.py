"""Who may call each route, and with what. A route that is missing here fails the tests.

They stand in an order in which all of them succeed, so deletions come last.
"""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from tests.experiment.samples import QUICK


class Route(NamedTuple):
    least: str
    """"anyone", "user", "admin", or a role in the project."""
    values: dict | Callable
    """Or a function of the `World`."""


def _for(least, *plain, **sampled):
    values = {name: {} for name in plain} | sampled
    return {name: Route(least, values[name]) for name in values}


def _at_version(**values):
    return lambda w: {"version": w.version, **values}


def _sweep(w):
    return {"space": {"window": [4]}, "fixed": QUICK, "pretrained": w.model_id}


_GOOD = {"query": "good"}
_NAMED = {"name": "Named"}

ROUTES = {
    **_for(
        "anyone",
        *("get_session", "sign_out", "go_to_provider"),
        sign_in={"name": "nobody", "password": "not the password"},
        look_up_invitation={"invitation": "none"},
        accept_invitation={"invitation": "none", "password": "a long enough password"},
    ),
    **_for(
        "user",
        *("get_me", "list_tokens", "revoke_token", "get_storage", "list_projects", "list_workers"),
        *("list_examples", "get_experiment_example", "list_hyperparameters"),
        change_password={"current": "not the password", "new": "a long enough password"},
        create_token=_NAMED,
        create_project=_NAMED,
        check_room_for_archive={"size": 1},
        import_project=lambda w: {"content": w.archive},
    ),
    **_for(
        "viewer",
        *("get_project", "list_members", "export_project", "get_address_part"),
        *("list_jobs", "get_job", "list_findings", "get_finding", "get_figure"),
        *("list_tables", "get_table", "get_excerpt", "list_studies", "get_study", "save_tree"),
        *("get_pies", "create_view", "get_points", "create_embedding", "get_embedding"),
        *("weigh_evidence", "create_export", "get_export", "suggest_splits"),
        *("find_counterexamples", "find_clusters", "get_cluster_points", "measure_trust"),
        *("get_trust_points", "list_corpora", "get_corpus", "list_experiments", "get_experiment"),
        *("export_labels", "list_project_models", "get_model", "get_sweep", "evaluate_model"),
        *("export_model", "get_vector_export", "create_atlas", "get_atlas", "propose_pairs"),
        *("get_contenders", "propose_repeats", "find_view_counterexamples"),
        store_address_part={"text": "abc"},
        get_report=lambda w: {"finding": [w.finding_id]},
        search_table={"text": "Bonn"},
        preview_study=_at_version(),
        create_preview_view=lambda w: {"edit": {"version": w.version}, "view": {}},
        preview_split={"attribute": "town"},
        search_levels={"attribute": "town"},
        explain_rows={"rows_a": list(range(1, 20))},
        get_distribution={"column": "wine"},
        get_true_neighbours={"row": 1},
        get_heatmap=lambda w: _GOOD | {"active": w.model_id, "models": [w.model_id]},
        get_layout=_GOOD,
        get_neighbours=_GOOD,
        get_activations=_GOOD,
        get_completions={"prefix": "go"},
        get_word_card={"word": "good"},
        get_differences=lambda w: {"other": w.other_model},
        get_importance=lambda w: {"models": [w.model_id, w.other_model]},
        get_front=lambda w: {"models": [w.model_id, w.other_model]},
        propose_sweep={"brushes": {"window": {"low": 2, "high": 9}}},
        estimate_sweep=_sweep,
    ),
    **_for(
        "editor",
        *("cancel_job", "retry_job", "add_example", "create_study", "create_experiment"),
        *("cancel_model", "pause_sweep", "resume_sweep", "cancel_sweep"),
        upload_table=lambda w: {"name": "people.csv", "content": w.table_file},
        check_room_for_file={"size": 1},
        stage_file={"name": "a.txt", "content": b"some words"},
        save_study_finding=lambda w: (
            _NAMED
            | {"view": w.view_id, "evidence": w.weigh_evidence, "explanation": w.explain_rows}
        ),
        save_experiment_finding=lambda w: (
            _NAMED
            | {"model": w.model_id, "compared": [w.other_model], "evaluation": w.evaluate_model}
        ),
        change_finding=_NAMED,
        rename_table=_NAMED,
        read_again={},
        change_study=_at_version(name="Named"),
        apply_tree=lambda w: {"version": w.version, "saved": w.do("save_tree")},
        merge_class=_at_version(),
        draw_class=_at_version(rows=[1, 2]),
        split_class=_at_version(attribute="town"),
        rename_class=_at_version(name="Named"),
        create_corpus=lambda w: {"uploads": [w.reviews], "text": "text", "label": "label"},
        rename_corpus=_NAMED,
        read_corpus_again={"text": "text"},
        change_experiment=_NAMED,
        add_labels={"labels": [{"anchor": "good", "word": "fine", "kind": "synonym"}]},
        import_labels=lambda w: {"upload": w.triples, "replace": True},
        change_label=lambda w: {"version": w.label_version, "held_out": True},
        add_word_set=lambda w: {"upload": w.pairs},
        upload_lexicon=lambda w: {"upload": w.triples},
        train_model=lambda w: {"variation_of": w.model_id, "pretrained": w.other_model},
        import_model=lambda w: {"uploads": [w.vectors]},
        change_model={"starred": True},
        create_word_table=lambda w: {"lexicon": w.lexicon_table},
        start_sweep=_sweep,
        add_experiment_example={},
        delete_class=_at_version(),
        delete_label=lambda w: {"version": w.label_version},
    ),
    **_for(
        "editor",
        *("delete_finding", "delete_study", "delete_table"),
        *("delete_word_set", "delete_model", "delete_experiment", "delete_corpus"),
    ),
    **_for(
        "owner",
        *("list_candidates", "discard_staged_files"),
        rename_project=_NAMED,
        add_member=lambda w: {"name": w.newcomer, "role": "viewer"},
        change_role={"role": "editor"},
        remove_member={},
        delete_project={},
    ),
    **_for(
        "admin",
        *("list_users", "reset_user"),
        invite_user=lambda _: {"name": secrets.token_hex(8)},
        change_user={"quota_bytes": 10**9},
        withdraw_invitation={},
    ),
}

JOB_OF = {
    "retry_job": "failed_job",
    "get_embedding": "create_embedding",
    "get_export": "create_export",
    "get_distribution": "explain_rows",
    "get_cluster_points": "find_clusters",
    "get_trust_points": "measure_trust",
    "get_true_neighbours": "measure_trust",
    "get_vector_export": "export_model",
    "get_atlas": "create_atlas",
}
"""Where a route needs a certain kind of job, the world's attribute that has one."""

SOCKETS = {
    "watch_job": "/jobs/{w.view_id}/events",
    "watch_project": "/projects/{w.project_id}/events",
}

OUTSIDE_THE_SCHEMA = {
    *("openapi", "follow_link", "return_from_provider"),
    *("check_health", "check_readiness", "get_metrics"),
}
"""They concern no project. `test_guard`, `test_health` and the accounts' tests cover them."""
