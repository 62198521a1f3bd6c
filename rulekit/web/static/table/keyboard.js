// Tab goes through what can be chosen. The arrow keys go to the nearest thing of any kind.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function middle(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export function moveFocus(event) {
  const [dx, dy] = DIRECTIONS[event.key] ?? [];
  if (dx === undefined || document.querySelector("dialog[open]")) return;
  const all = [...document.querySelectorAll("button.thing, button.action")];
  let next = document.querySelector("button.lit") ?? all[0];
  if (all.includes(document.activeElement)) {
    const [x, y] = middle(document.activeElement);
    const distance = (element) => {
      const [toX, toY] = middle(element);
      const [along, aside] = [
        (toX - x) * dx + (toY - y) * dy,
        Math.abs((toX - x) * dy + (toY - y) * dx),
      ];
      return along > 4 ? along + 3 * aside : Infinity;
    };
    [next] = all
      .filter((each) => distance(each) < Infinity)
      .sort((a, b) => distance(a) - distance(b));
  } else if (document.activeElement !== document.body) return;
  next?.focus();
  event.preventDefault();
}
