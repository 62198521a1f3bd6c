// The forms for one sentence. A form is a sentence with blanks, which the server has made.

/** @import { FormOption, ShownForm } from "#formats" */
/** @import { Desk } from "./workbench.js" */
import { complaint } from "../../web/static/common/api.js";
import { fill, html } from "../../web/static/common/dom.js";
import { ask } from "./api.js";
import {
  alertBox,
  button,
  drawDifferences,
  menu,
  reporting,
  selectOnEntry,
  singly,
  withCode,
  withoutPlace,
} from "./parts.js";

const TRIAL_MS = 500;
const SEATS = "A player is a seat. With “Play it” you say who sits where.";

/** @typedef {{item: string[], sentence: number | null}} Subject */
/** @typedef {{element: HTMLElement, answers: () => (number | string | null)[]}} Blanks */

/**
 * @param {FormOption["parts"]} parts
 * @returns {Blanks}
 */
function blanks(parts) {
  const drawn = parts.map(blank);
  const element = html(
    "span",
    { class: "blanks" },
    drawn.map((each) => each.element),
  );
  return { element, answers: () => drawn.flatMap((each) => each.answers()) };
}

/**
 * @param {FormOption["parts"][number]} part
 * @returns {Blanks}
 */
function blank(part) {
  if (part.kind === "said") return { element: html("span", {}, part.text), answers: () => [] };
  if (part.kind === "words") {
    const input = html("input", { "aria-label": "what is said", maxlength: 300 });
    return { element: input, answers: () => [input.value] };
  }
  if (part.kind === "number") {
    const { value, least: min, most: max } = part;
    const input = html("input", { type: "number", "aria-label": "the number", value, min, max });
    selectOnEntry(input);
    return { element: input, answers: () => [input.value ? Number(input.value) : ""] };
  }
  const { options } = part;
  let [chosen, rest] = [0, blanks(options[0].parts)];
  const words = options.map((option) => option.words);
  const picker = menu(part.label, words, chosen, (at) => {
    const old = rest.element;
    [chosen, rest] = [at, blanks(options[at].parts)];
    old.replaceWith(rest.element);
  });
  const first = options.length > 1 ? picker : html("span", {}, words[0]);
  const element = html("span", { class: "blanks" }, first, rest.element);
  return { element, answers: () => [chosen, ...rest.answers()] };
}

/**
 * @param {Desk} desk
 * @param {Subject} subject
 * @param {ShownForm} form
 * @param {() => void} done
 */
function drawForm(desk, subject, form, done) {
  const { file, reader } = desk;
  const { element, answers } = blanks(form.parts);
  const preview = html("div", { class: "preview", "aria-live": "polite" });
  const [warning, trouble] = [alertBox(), alertBox()];
  const title = html("input", { value: "Our house rule", maxlength: 60 });
  selectOnEntry(title);
  const propose = () =>
    ask("proposal", { ...reader.draft, ...subject, form: form.key, answers: answers() });
  let [proposed, timer] = ["", 0];
  /** @param {string} text */
  const tryOut = async (text) => {
    if (text !== proposed || !preview.isConnected) return;
    const found = await ask("trials", { ...reader.draft, text }).catch(() => null);
    // A warning counts too, such as that a game no longer ends, unless the file has it already.
    const known = reader.mistakes.map(({ message }) => message);
    const fault =
      found?.mistakes.find(({ severity }) => severity === "error") ??
      found?.mistakes.find(({ message }) => !known.includes(message));
    if (text !== proposed || !fault) return;
    fill(
      warning,
      withoutPlace(fault.message),
      " You can add the rule all the same, and then mend that.",
    );
    warning.scrollIntoView({ block: "nearest" });
  };
  const showPreview = singly(async () => {
    proposed = "";
    clearTimeout(timer);
    fill(warning);
    try {
      const { text, differences } = await propose();
      const told = [html("h4", {}, "The rulebook will say"), drawDifferences(differences)];
      fill(preview, differences.length ? told : html("p", {}, "That is what the rules say now."));
      proposed = text;
      if (differences.length) timer = window.setTimeout(() => tryOut(text), TRIAL_MS);
    } catch (error) {
      fill(preview, html("p", { class: "trouble" }, withCode(complaint(error))));
    }
  });
  const add = async () => {
    const before = file.text;
    const { text, differences } = await propose();
    if (before !== file.text) throw new Error("the file has changed meanwhile; try again");
    if (!differences.length) throw new Error("that would change nothing");
    if (file.isNew) await desk.begin(text, title.value);
    else desk.change(text);
    done();
  };
  const submit = button("Add this rule", () => reporting(trouble, add), { class: "action" });
  const naming = file.isNew && html("label", {}, "Call it ", title);
  const drawn = html(
    "div",
    {},
    element,
    form.key === "except" && html("p", { class: "advice" }, SEATS),
    preview,
    html("div", { class: "row" }, naming, submit),
    warning,
    trouble,
  );
  for (const kind of ["input", "change"]) {
    element.addEventListener(kind, () => {
      fill(trouble);
      showPreview();
    });
  }
  drawn.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement) submit.click();
  };
  showPreview().then(() => drawn.scrollIntoView({ block: "nearest" }));
  return drawn;
}

/**
 * @param {Desk} desk
 * @param {Subject} subject
 * @param {() => void} close
 */
export function formPanel(desk, subject, close) {
  const [choices, body, trouble] = [html("div", { class: "row" }), html("div"), alertBox()];
  const shut = button("✕", close, { class: "shut", "aria-label": "Close the form" });
  const panel = html("div", { class: "forms" }, shut, choices, body, trouble);
  panel.onkeydown = ({ key }) => {
    if (key === "Escape") close();
  };
  fill(choices, "…");
  reporting(trouble, async () => {
    const { forms } = await ask("forms", { ...desk.reader.draft, ...subject }).finally(() =>
      fill(choices),
    );
    const buttons = forms.map((form, at) =>
      button(form.title, () => {
        for (const [other, each] of buttons.entries()) each.ariaPressed = String(other === at);
        fill(body, drawForm(desk, subject, form, close));
        panel.scrollIntoView({ block: "nearest" });
      }),
    );
    const none = "No form fits this. Choose a sentence of a rule or an action, or edit the file.";
    fill(choices, buttons.length ? buttons : none);
    if (buttons.length === 1) buttons[0].click();
    panel.scrollIntoView({ block: "nearest" });
  });
  return panel;
}
