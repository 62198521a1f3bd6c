// A ruleset's `look`, with a default for all that it leaves out or gets wrong.

export const INK = "#2b2733";
const SEAT_COLOURS = [
  "#e2574c",
  "#3585d8",
  "#eeb422",
  "#43a560",
  "#9160d1",
  "#ee8433",
  "#22b0b0",
  "#e070b0",
];
const canvas = document.createElement("canvas").getContext("2d");

function cssColour(text) {
  const isPlain =
    /^(#[0-9a-f]{3,8}|[a-z]+)$/i.test(text) && !/^(inherit|initial|unset|revert)$/i.test(text);
  return typeof text === "string" && isPlain && CSS.supports("color", text) ? text : null;
}

export function isLight(colour) {
  canvas.fillStyle = "#000";
  canvas.fillStyle = colour;
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(canvas.fillStyle.substr(at, 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 160;
}

export const inkOn = (colour) => (isLight(colour) ? INK : "#fff");

export class Look {
  constructor(data) {
    this.data = data ?? {};
    this.drawn = new Map();
  }

  entry(section, name) {
    return this.data[section]?.[name] ?? undefined;
  }

  settings(section, name) {
    return this.entry(section, name) ?? {};
  }

  label(name) {
    const given = this.entry("labels", name);
    return given == null || /[{}]/.test(given) ? String(name).replaceAll("_", " ") : String(given);
  }

  icon(name) {
    const given = this.entry("icons", name);
    // Without the selector, phones draw signs such as card suits as emoji, in their own colours.
    return given == null ? null : String(given).replace(/^[\u263c-\u2667]$/, "$&\ufe0e");
  }

  // Only what `colours` says: a zone named `tan` has not asked for a colour.
  given(name) {
    return cssColour(this.entry("colours", name));
  }

  colour(name) {
    return this.given(name) ?? cssColour(name);
  }

  seatColour(seat, view) {
    const seats = this.data.seats ?? {};
    if (view && seats.colour_from in (view.players[seat]?.vars ?? {})) {
      return this.colour(view.players[seat].vars[seats.colour_from]) ?? "#a9a3b0";
    }
    return this.colour(seats.colours?.[seat]) ?? SEAT_COLOURS[seat % SEAT_COLOURS.length];
  }

  seatMark(seat) {
    return this.data.seats?.marks?.[seat];
  }
}
