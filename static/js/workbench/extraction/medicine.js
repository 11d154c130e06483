// The fields that the verdict engine needs of a medicine claim, each with its explanation.

import { checkbox, field, select, textInput } from "../controls.js";
import { h } from "../dom.js";

const OUTSIDE = "With none, the claim follows the general rules, outside the standard.";

export function medicineView({ terms, work, links }, { medicine }, edit) {
  const { propositions, forms, fields } = terms.medicine;
  const { proposition } = medicine;
  const set = (changes) => edit({ medicine: { ...medicine, ...changes } });
  const choose = (code) => set({ proposition: code, form: "", use_named: "" });
  const ownForms = forms[proposition];
  const form = ownForms && (medicine.form || Object.keys(ownForms)[0]);
  const applies = ({ id }) =>
    !["proposition", "form"].includes(id) && (id !== "use_named" || proposition === "P3");
  return h(
    "div.part",
    h(
      "div.cluster.spread",
      h("h3.eyebrow", "Medicine claim"),
      h("a.small", { href: links.what_settles, target: "_blank" }, "What settles a claim?"),
    ),
    field(
      "medicine-proposition",
      "Proposition",
      propositions[proposition]?.meaning ?? OUTSIDE,
      (ties) => select(ties, propositions, proposition, choose, "None"),
    ),
    form &&
      field("medicine-form", "Form", ownForms[form].meaning, (ties) =>
        select(ties, ownForms, form, (code) => set({ form: code })),
      ),
    proposition &&
      h(
        "div.fields",
        Object.values(fields)
          .filter(applies)
          .map((spec) => fieldView(spec, medicine[spec.id], set)),
      ),
    proposition && h("p.small.muted", fromTheRecord(work)),
  );
}

function fieldView({ id, type, name, explanation, values }, value, set) {
  const change = (changed) => set({ [id]: changed });
  if (type === "bool")
    return h("div.field", checkbox(name, Boolean(value), change), h("p.helptext", explanation));
  const options = Object.fromEntries(values.map((code) => [code, { name: code }]));
  const placeholder = type === "list" ? "Such as AE, US or EU" : null;
  return field(`medicine-${id}`, name, explanation, (ties) =>
    type === "choice"
      ? select(ties, options, value, change, "Not stated")
      : textInput(
          "input",
          { ...ties, placeholder },
          Array.isArray(value) ? value.join(", ") : value,
          change,
        ),
  );
}

function fromTheRecord({ answer, declared_market }) {
  const [whose, places] = answer.question_market.length
    ? ["the question's", answer.question_market]
    : ["the audit's", declared_market];
  const market = places.length
    ? `With no stated market, ${whose} governs: ${places.join(", ")}.`
    : "Neither the question nor the audit names a market.";
  return `${market} With no stated date, the claim is of ${answer.answered_on}, the answer's day.`;
}
