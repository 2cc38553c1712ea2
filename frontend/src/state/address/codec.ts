/** One value as the text of one parameter. Short values stay readable, and long ones shrink. */

/** Where text that is too long for an address is kept. */
export interface Shelf {
  put(text: string): Promise<string>;
  /** Undefined if the digest names nothing. */
  get(digest: string): Promise<string | undefined>;
}

const [PACKED, SHELVED] = ["z.", "s."];
const LONGEST = { plain: 100, packed: 600 };
/** A call takes only so many arguments. */
const PIECE = 8192;

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += PIECE) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + PIECE));
  }
  return btoa(text);
}

export const fromBase64 = (text: string) =>
  Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

const piped = (content: BlobPart, through: GenericTransformStream) =>
  new Response(new Blob([content]).stream().pipeThrough(through));

export async function pack(json: string): Promise<string> {
  const bytes = new Uint8Array(await piped(json, new CompressionStream("deflate")).arrayBuffer());
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function encode(value: unknown, shelf: Shelf, packer = pack): Promise<string> {
  const json = JSON.stringify(value);
  const plain = typeof value === "string" ? value : json;
  const short =
    plain.length < LONGEST.plain && `${new URLSearchParams({ plain })}`.length < LONGEST.plain;
  if (short && !plain.startsWith(PACKED) && !plain.startsWith(SHELVED)) return plain;
  const text = await packer(json);
  return text.length <= LONGEST.packed ? PACKED + text : SHELVED + (await shelf.put(text));
}

/** Undefined for damaged text, which deflate's checksum reveals. Plain text stays text. */
export async function decode(text: string, shelf: Shelf): Promise<unknown> {
  const rest = text.slice(PACKED.length);
  if (text.startsWith(SHELVED)) return unpack((await shelf.get(rest)) ?? "");
  return text.startsWith(PACKED) ? unpack(rest) : text;
}

async function unpack(text: string): Promise<unknown> {
  try {
    const bytes = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
    return await piped(bytes, new DecompressionStream("deflate")).json();
  } catch {
    return undefined;
  }
}

/** What a value may mean: only its schema knows whether “30” is a word or a number. */
export function readings(value: unknown): unknown[] {
  try {
    return typeof value === "string" ? [value, JSON.parse(value)] : [value];
  } catch {
    return [value];
  }
}
