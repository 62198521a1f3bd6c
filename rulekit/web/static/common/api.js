// Asks the server, and says what each of its routes answers.

/** @import { GameList, OpenedTable, Preview, Rulebook, VariantEntry } from "#formats" */
import { parsed, sentence } from "./text.js";

/**
 * @typedef {object} GameRequest
 * @property {string} game
 * @property {string[]} variants
 * @property {Record<string, string | number | boolean>} [options]
 * @property {number | null} [players]
 */
/** @typedef {GameRequest & {seats: string[], names: string[], one_device: boolean}} TableRequest */

/** @returns {Promise<GameList>} */
export const listGames = () => call("games");

/** @type {(game: string) => Promise<{variants: VariantEntry[]}>} */
export const listVariants = (game) => call(`games/${encodeURIComponent(game)}/variants`);

/** @type {(request: GameRequest) => Promise<Preview>} */
export const preview = (request) => call("previews", request);

/** @type {(request: TableRequest) => Promise<OpenedTable>} */
export const openTable = (request) => call("tables", request);

/** @type {(token: string) => Promise<Rulebook>} */
export const readRules = (token) => call(`seats/${token}/rules`);

/** @param {unknown} error */
export const complaint = (error) => sentence(error instanceof Error ? error.message : `${error}`);

/**
 * A refusal is thrown, with the server's reason as its message.
 * @template Answer
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Answer>}
 */
async function call(path, body) {
  const headers = { "content-type": "application/json" };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  let response;
  let answer;
  try {
    response = await fetch(`/api/${path}`, request);
    answer = parsed(await response.text());
  } catch {
    throw new Error("the server can't be reached");
  }
  if (!response.ok) throw new Error(/** @type {{reason: string}} */ (answer).reason);
  return /** @type {Answer} */ (answer);
}
