import { type Table, tableFromIPC } from "@uwdata/flechette";
import { api, at, ok } from "./client";
import type { Schemas } from "./types";

export const AS_ARROW = { parseAs: "arrayBuffer" } as const;

export async function arrow(request: Parameters<typeof ok<ArrayBuffer>>[0]): Promise<Table> {
  // Long ids are past what a double holds exactly.
  return tableFromIPC(await ok(request), { useBigInt: true });
}

export function excerpt(table_id: string, body: Schemas["Excerpt"]): Promise<Table> {
  return arrow(
    api.POST("/api/v1/tables/{table_id}/excerpt", { ...at({ table_id }), body, ...AS_ARROW }),
  );
}

/** A date is milliseconds since 1970. */
export type Cell = string | number | bigint | null;

export async function columnValues(tableId: string, name: string): Promise<ArrayLike<Cell>> {
  return (await excerpt(tableId, { columns: [name] })).getChildAt(0).toArray() as ArrayLike<Cell>;
}
