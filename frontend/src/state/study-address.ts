/** The parameters of a study's address. */
import * as v from "valibot";
import type { ApiError } from "../api/client";
import type { Study } from "../api/types";
import { type Address, keep, useAddress } from "./address/address.svelte";
import { between, finite, keyOf } from "./address/schemas";
import { type Design, designOf, preview, type Preview, sameDesign } from "./design";
import { METHODS } from "./picture";
import { A, B, packed, unpacked } from "./selection";
import type { StudyWorkspace } from "./study.svelte";

const GROUP = v.picklist([A, B]);
const BITS = v.pipe(v.string(), v.base64());

/** The address's own tree and settings, if they are not the study's. The server checks them. */
export async function ownDesign(address: Address, study: Study): Promise<Preview | undefined> {
  const design = address.read("design", v.looseObject({})) as Design | undefined;
  if (!design || sameDesign(design, study)) return undefined;
  try {
    const own = await preview(study, design);
    return sameDesign(own.study, study) ? undefined : own;
  } catch (error) {
    if ((error as ApiError).problem.status !== 422) throw error;
    address.lose("design");
  }
}

export function keepStudy(workspace: StudyWorkspace): void {
  const address = useAddress();
  const columns = workspace.table.columns.map(({ name }) => name);
  keep(workspace, "clr", between(0, 100));
  keep(workspace, "method", keyOf(METHODS));
  keep(workspace, "seed", v.pipe(between(0, 2 ** 31 - 1), v.integer()));
  keep(workspace, "colourBy", v.picklist(columns), "colour");
  keep(workspace, "search", v.pipe(v.string(), v.maxLength(200)));
  keep(workspace, "group", GROUP);
  keep(workspace.questions, "showNames", v.boolean(), "names");
  keep(workspace.questions, "showTrust", v.boolean(), "trust");
  keep(workspace.questions, "showCounterexamples", v.boolean(), "counterexamples");
  address.track("design", () => designOf(workspace.study));

  const bits = address.read("rows", v.strictTuple([BITS, BITS]));
  const selection = bits && unpacked(bits, workspace.selection.length);
  if (selection) workspace.selection = selection;
  else if (bits) address.lose("rows");
  address.track("rows", () => packed(workspace.selection));

  const outline = v.array(v.strictTuple([finite, finite]));
  keep(workspace, "lassos", v.array(v.object({ group: GROUP, outline })));
  // Without its design, the picture may not be the one that they were drawn on.
  if (address.lost.includes("design")) workspace.lassos = [];
}
