/** The parameters of an experiment's address. */
import * as v from "valibot";
import { keep, useAddress } from "../address/address.svelte";
import { between, finite, flags, keyOf, names } from "../address/schemas";
import { MAP_SCALES, NEIGHBOURS } from "./inquiry.svelte";
import { ARRANGEMENTS, type ExperimentWorkspace } from "./workspace.svelte";

const VALUE = v.union([v.number(), v.string(), v.boolean(), v.null()]);
const SPAN = v.optional(v.object({ low: VALUE, high: VALUE }));
const SCALE = v.picklist(["linear", "log", "rank", "category"]);

export function keepExperiment(workspace: ExperimentWorkspace): void {
  const address = useAddress();
  const { comparison, inquiry, advice, experiment, measures } = workspace;
  const measure = v.picklist(["", ...measures.map(({ name }) => name)]);
  const models = experiment.models.filter(({ hidden }) => !hidden).map(({ id }) => id);

  // Always written, since the opening query changes with the labels.
  inquiry.query = address.read("q", v.string()) ?? experiment.opening_query ?? "";
  address.track("q", () => inquiry.query);
  keep(workspace, "arrangement", keyOf(ARRANGEMENTS), "views");
  keep(workspace, "rivalId", v.picklist(models), "against");
  keep(advice, "wanted", measure, "objective");
  keep(comparison, "chosenId", v.picklist(models), "model");
  keep(comparison, "colourBy", measure, "colour");
  keep(comparison, "brushes", v.record(v.string(), SPAN));
  keep(comparison, "picked", names);
  keep(comparison, "scales", v.record(v.string(), SCALE));
  keep(comparison, "showing", flags, "axes");
  keep(inquiry, "k", v.picklist(NEIGHBOURS));
  keep(inquiry, "ranks", v.boolean());
  keep(inquiry, "selected", v.string(), "card");
  keep(inquiry, "mapZoom", v.strictTuple([between(...MAP_SCALES), finite, finite]));
  for (const word of address.read("words", names) ?? []) inquiry.highlighted.add(word);
  address.track("words", () => (inquiry.highlighted.size ? [...inquiry.highlighted] : undefined));
}
