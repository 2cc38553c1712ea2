/** The two maps that the explorer draws. */
import { extent } from "d3";
import { arrow, AS_ARROW } from "../../api/arrow";
import { api, at, ok } from "../../api/client";
import { settle, type Watch } from "../../api/jobs";
import { patiently } from "../../api/patience";
import type { Schemas } from "../../api/types";
import { attempt } from "../../state/toasts.svelte";

export type Point = Pick<Schemas["LayoutPoint"], "label" | "x" | "y">;

export interface WordMap {
  /** The most important first. */
  points: Point[];
  /** The labelled or highlighted words that the model lacks. */
  unknown: string[];
}

/** How many of the commonest words a map of the vocabulary holds. */
export const ATLAS_WORDS = { quick: 2000, most: 50_000 };
const PADDING = { x: 56, y: 22 };
/** Words are wide, so a map may be stretched this far to fill a wide panel. */
const MOST_STRETCH = 2.2;

export function neighbourhood(
  { model_id, body }: { model_id: string; body: Schemas["LayoutQuery"] },
  before: Point[],
  { signal }: Watch,
): Promise<WordMap> {
  const previous = Object.fromEntries(before.map(({ label, x, y }) => [label, { x, y }]));
  const request = { ...at({ model_id }), body: { ...body, previous }, signal };
  return patiently(() => ok(api.POST("/api/v1/models/{model_id}/layout", request)), signal);
}

export async function atlas(model_id: string, limit: number, watch: Watch): Promise<WordMap> {
  const request = { ...at({ model_id }), body: { limit } };
  const job = await ok(api.POST("/api/v1/models/{model_id}/atlases", request));
  const job_id = job.id;
  // A large map takes minutes, for which a worker should not be held once no one wants it.
  const cancel = () => attempt(ok(api.POST("/api/v1/jobs/{job_id}/cancel", at({ job_id }))));
  if (watch.signal.aborted) cancel();
  watch.signal.addEventListener("abort", cancel);
  await settle(job, watch);
  watch.signal.removeEventListener("abort", cancel);
  const table = await arrow(
    api.GET("/api/v1/atlases/{job_id}", { ...at({ job_id }), ...AS_ARROW }),
  );
  return { points: table.toArray().map(({ word, x, y }) => ({ label: word, x, y })), unknown: [] };
}

/** The points to two decimals, which is all that an address needs. */
export const coarse = (points: Point[]): Point[] =>
  points.map(({ label, x, y }) => ({ label, x: +x.toFixed(2), y: +y.toFixed(2) }));

/** A map with its words where a link has them, since a layout that resumes goes on settling. */
export function pinned(map: WordMap, linked: Point[]): WordMap {
  const places = new Map(linked.map((point) => [point.label, point]));
  return { ...map, points: map.points.map((point) => places.get(point.label) ?? point) };
}

/** The points in pixels, filling a panel. */
export function fitted(points: Point[], width: number, height: number): Point[] {
  const [left = 0, right = 0] = extent(points, (point) => point.x);
  const [top = 0, bottom = 0] = extent(points, (point) => point.y);
  const across = (width - 2 * PADDING.x) / (right - left || 1);
  const down = (height - 2 * PADDING.y) / (bottom - top || 1);
  return points.map(({ label, x, y }) => ({
    label,
    x: width / 2 + (x - (left + right) / 2) * Math.min(across, down * MOST_STRETCH),
    y: height / 2 + (y - (top + bottom) / 2) * Math.min(down, across),
  }));
}
