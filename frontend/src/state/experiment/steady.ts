/** Wrap `read` so that equal JSON gives the same object, and so a refresh redraws nothing. */
export function steady<T>(read: () => T): () => T {
  let last: { value: T; text: string } | undefined;
  return () => {
    const value = read();
    const text = JSON.stringify(value);
    if (last?.text !== text) last = { value, text };
    return last.value;
  };
}
