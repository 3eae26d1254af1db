// Talks to the program that served the page, and to nothing else.

export class Unreachable extends Error {}

/**
 * @param {string} name
 * @param {Record<string, string | number | boolean>} [query]
 * @returns {Promise<any>}
 */
export async function ask(name, query = {}) {
  const search = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]));
  const response = await fetch(`inspector/${name}?${search}`).catch(() => {
    throw new Unreachable("The server is not answering. Trying again…");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Never comes while the tab is hidden, so a page that nobody looks at asks for nothing.
 * @returns {Promise<number>}
 */
export function nextPaint() {
  return new Promise(requestAnimationFrame);
}
