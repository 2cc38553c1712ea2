/** The word being typed at the end of a query. A hyphen inside a word is part of it. */
export const lastWord = (text: string) => text.match(/[^\s,+\-−–—][^\s,+−–—]*$/)?.[0] ?? "";

export const completed = (text: string, word: string) =>
  text.slice(0, text.length - lastWord(text).length) + word;
