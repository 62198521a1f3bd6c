// A player's board may be too fine to be tapped in their place. Then the middle has the one on
// which the seat is to choose, or last chose, and at first its own.

/** @import { Zone } from "#formats" */
/** @import { Scene } from "./scene.js" */
import { layoutOf, partsOf } from "./layouts.js";
import { slotsOf } from "./view.js";

const MOST_IN_A_PLACE = 36;

/** @type {Map<number | null, string[]>} */
const lastNeeded = new Map();

/** @type {(scene: Scene, zone: Zone) => boolean} */
export const isNeeded = (scene, zone) =>
  [zone, ...partsOf(scene, zone)].some((each) => scene.picker.needs(each));

/**
 * @param {Scene} scene
 * @param {Zone[]} zones
 */
export function boardsInFocus(scene, zones) {
  const { look, seat } = scene;
  const fine = zones.filter((zone) => {
    if (zone.owner === null || !zone.slots || look.zones[zone.name].middle) return false;
    const slots = [zone, ...partsOf(scene, zone)].flatMap(slotsOf);
    return slots.length > MOST_IN_A_PLACE || layoutOf(scene, zone)?.grows;
  });
  const needed = fine.filter((zone) => isNeeded(scene, zone)).map(({ id }) => id);
  if (needed.length) lastNeeded.set(seat, needed);
  const ids = lastNeeded.get(seat);
  return fine.filter(({ id, owner }) => ids?.includes(id) ?? [owner, null].includes(seat));
}
