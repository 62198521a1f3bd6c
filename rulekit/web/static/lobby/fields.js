// The fields of the setup form. Each calls back with its new value.

import { capitalised, html } from "../common/dom.js";

export const plain = (name) => capitalised(String(name).replaceAll("_", " "));

export function tick({ id, title, detail, isTicked, isDisabled }, changed) {
  const onchange = ({ target }) => changed(target.checked);
  return html(
    "label",
    { class: ["tick", isDisabled && "disabled"] },
    html("input", { id, type: "checkbox", checked: isTicked, disabled: isDisabled, onchange }),
    html("span", {}, html("strong", {}, title), html("small", {}, detail)),
  );
}

// `choices` holds [value, text].
export function menu(attributes, choices, value, changed) {
  const onchange = ({ target }) => changed(choices[target.selectedIndex][0]);
  return html(
    "select",
    { ...attributes, onchange },
    choices.map(([each, text]) =>
      html("option", { value: String(each), selected: each === value }, text),
    ),
  );
}

export function optionField(name, { value, one_of: values, range, doc }, changed) {
  const id = `option-${name}`;
  if (typeof value === "boolean")
    return tick({ id, title: plain(name), detail: doc, isTicked: value }, changed);
  const type = typeof value === "number" ? "number" : "text";
  const input = values
    ? menu(
        { id },
        values.map((each) => [each, plain(each)]),
        value,
        changed,
      )
    : html("input", {
        id,
        type,
        value,
        min: range?.[0],
        max: range?.[1],
        required: true,
        onchange: ({ target }) => changed(target.value),
      });
  return html(
    "label",
    { class: "field" },
    html("span", {}, html("strong", {}, plain(name)), html("small", {}, doc)),
    input,
  );
}

function botChoices(bots) {
  const known = { random: "Bot: plays at random", mcts: "Bot: thinks ahead" };
  return bots.flatMap((name) => {
    const full = [name, known[name] ?? `Bot: ${plain(name).toLowerCase()}`];
    return name in known ? [full] : [[`${name}:pace=0.6:slips=0.15`, `${full[1]}, gentle`], full];
  });
}

export function seatField(at, seat, bots) {
  const number = at + 1;
  const oninput = ({ target }) => (seat.name = target.value);
  const choices = [["human", "Person"], ...botChoices(bots)];
  if (!choices.some(([value]) => value === seat.who)) seat.who = choices[1][0];
  return html(
    "li",
    { class: "seat" },
    html("input", {
      id: `name-${at}`,
      value: seat.name,
      placeholder: `Name ${number}`,
      maxlength: 24,
      autocomplete: "off",
      "aria-label": `Name for seat ${number}`,
      oninput,
    }),
    menu(
      { id: `who-${at}`, "aria-label": `Who takes seat ${number}` },
      choices,
      seat.who,
      (who) => (seat.who = who),
    ),
  );
}
