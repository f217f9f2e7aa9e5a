// The builder's stat block, in the markup of an item's page.
import { make } from "../site/dom";
import { t } from "../site/strings";
import { isAccepted } from "./check";
import { elementOf, type Fact, fieldOf, labelOf, names, rules, shapeOf, type Type, terms, typeNamed } from "./game";
import { describeRoll } from "./inputs";
import { type Json, type Members, textOf, write } from "./json";

export function statBlock(blueprint: Members): HTMLElement[] {
  const shape = shapeOf(typeNamed(rules.root), blueprint);
  let title = t("blueprint.stats");
  const facts: Fact[] = [];
  const figures: Fact[] = [];
  const properties: HTMLElement[] = [];
  for (const [key, value] of blueprint) {
    const field = fieldOf(shape, key);
    const type = elementOf(typeNamed(field?.type));
    if (key === shape.by) title = labelOf(type, textOf(value));
    else if (type.input === "object" && type.vocabulary) properties.push(...effects(value, type));
    else if (!field?.switch && key !== "$schema") facts.push(fact(key, value, type));
    figures.push(...(terms[type.vocabulary ?? ""]?.[textOf(value)]?.figures ?? []));
  }
  const list = properties.length > 0 ? [make("ul", {}, ...properties)] : [];
  return [make("h2", {}, title), ...table(facts), ...table(figures), ...list];
}

function effects(value: Json, type: Type): HTMLElement[] {
  if (Array.isArray(value)) return value.flatMap((item) => effects(item, type));
  if (!(value instanceof Map)) return [];
  const shape = shapeOf(type, value);
  const which = shape.fields[0]?.name ?? "";
  const parameters = [...value]
    .filter(([key, member]) => key !== which && (fieldOf(shape, key) || !isAccepted(shape, key, member)))
    .map(([key, member]) => fact(key, member, elementOf(typeNamed(fieldOf(shape, key)?.type))));
  const label = labelOf(type, textOf(value.get(which)));
  return label ? [make("li", {}, make("strong", {}, label), ...table(parameters))] : [];
}

function fact(key: string, value: Json, type: Type): Fact {
  const word = (item: Json) => {
    if (typeof item === "boolean") return t(`blueprint.${item}`);
    if (typeof item !== "string") return write(item);
    const range = type.input === "dice" && describeRoll(item, type);
    return range ? `${item} (${range})` : labelOf(type, item);
  };
  return {
    name: names[key] ?? key,
    values: (Array.isArray(value) ? value : [value]).map((item) => ({ text: word(item) })),
  };
}

function table(facts: Fact[]): HTMLElement[] {
  const rows = facts
    .filter(({ values }) => values.length > 0)
    .map(({ name, values }) =>
      make("div", {}, make("dt", {}, name), make("dd", {}, values.map(({ text }) => text).join(", "))),
    );
  return rows.length > 0 ? [make("dl", {}, ...rows)] : [];
}
