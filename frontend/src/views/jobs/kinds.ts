import type { Schemas } from "../../api/types";

export type JobEntry = Schemas["JobEntry"];

const WORK: Record<string, string> = {
  ingest: "Read a table",
  project: "Project",
  sketch: "Sketch",
  embed: "Embed",
  evidence: "Weigh the evidence",
  explain: "Explain",
  export: "Export rows",
  suggest_splits: "Suggest splits",
  counterexamples: "Find counterexamples",
  trust: "Measure trust",
  clusters: "Find clusters",
  read_corpus: "Read a corpus",
  advance: "Plan",
  train: "Train",
  trial: "Train a trial",
  import_vectors: "Import vectors",
  rescore: "Rescore",
  evaluate: "Evaluate",
  export_vectors: "Export vectors",
  atlas: "Map the vocabulary",
};

export const workOf = ({ kind }: JobEntry) => WORK[kind] ?? kind.replaceAll("_", " ");

export function addressOf({ experiment_id, corpus_id, table_id }: JobEntry): string {
  if (experiment_id) return `/experiments/${experiment_id}`;
  return corpus_id ? `/corpora/${corpus_id}` : `/tables/${table_id}`;
}
