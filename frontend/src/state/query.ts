/** The page's settings in the address bar, so that a reload or a shared link keeps them. */

const WRITE_DELAY_MS = 250;

export const readQuery = (name: string) => new URLSearchParams(location.search).get(name);

/** Write settings after a pause, since browsers limit how often. Returns a way to cancel. */
export function writeQuery(settings: Record<string, string | number | null>): () => void {
  const given = Object.entries(settings).filter(([, value]) => value);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const url = location.pathname + (given.length ? `?${search}` : "");
  const timer = setTimeout(() => history.replaceState(null, "", url), WRITE_DELAY_MS);
  return () => clearTimeout(timer);
}
