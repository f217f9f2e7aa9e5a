// The builder's stat block. It is the twin of site/sections/blueprint/stats.go, and adds only the range of each roll.
// TestBuilderAgreesWithTheBuild holds the two together.
import { make } from "../site/dom";
import { t } from "../site/strings";
import { isAccepted } from "./check";
import {
  elementOf,
  type Fact,
  fieldOf,
  isProperty,
  names,
  rules,
  type Shape,
  shapeAt,
  shapeOf,
  type Type,
  terms,
  typeNamed,
  type Value,
} from "./game";
import { describeRoll } from "./inputs";
import { type Json, type Members, Numeral, textOf, write } from "./json";

export function statBlock(blueprint: Members): HTMLElement[] {
  const shape = shapeOf(typeNamed(rules.root), blueprint);
  let title = "";
  const own: Fact[] = [];
  const figures: Fact[] = [];
  const properties: HTMLElement[] = [];
  for (const [key, value] of blueprint) {
    const type = declaredType(shape, key);
    if (key === shape.by) title = labelAnywhere(type, textOf(value));
    else if (key === "$schema" || isFollowedSwitch(shape, key)) continue;
    else if (isProperty(type)) properties.push(...effects(value, type));
    else own.push(...facts([key], value, type));
    if (type.input === "choice") figures.push(...figuresOf(type, textOf(value)));
  }
  const list = properties.length > 0 ? [make("ul", {}, ...properties)] : [];
  return [make("h2", {}, title || t("blueprint.stats")), ...table(own), ...table(figures), ...list];
}

/** The type of a member, or of its items. */
function declaredType(shape: Shape, key: string): Type {
  return elementOf(typeNamed(fieldOf(shape, key)?.type));
}

/** Whether a member is one of those whose values led to the shape. */
function isFollowedSwitch(shape: Shape, key: string): boolean {
  return fieldOf(shape, key)?.switch === true && key !== shape.switch;
}

function figuresOf(type: Type, id: string): Fact[] {
  return terms[type.vocabulary ?? ""]?.[id]?.figures ?? [];
}

/** Words a property, or a list of them. */
function effects(value: Json, type: Type): HTMLElement[] {
  if (Array.isArray(value)) return value.flatMap((item) => effects(item, type));
  if (!(value instanceof Map)) return [];
  const propertyKey = shapeAt(type.shape).switch ?? "";
  const id = textOf(value.get(propertyKey));
  if (!id) return [];
  const shape = shapeOf(type, value);
  const parameters = [...value].flatMap(([key, member]) => {
    const onlyAccepted = !fieldOf(shape, key) && isAccepted(shape, key, member);
    return key === propertyKey || onlyAccepted ? [] : facts([key], member, declaredType(shape, key));
  });
  return [make("li", {}, make("strong", {}, labelAnywhere(type, id)), ...table(parameters))];
}

/** Words the member that some keys lead to. An object gives a line for each value in it. */
function facts(keys: string[], value: Json, type: Type): Fact[] {
  if (value instanceof Map) return [...value].flatMap(([key, member]) => facts([...keys, key], member, type));
  const items = Array.isArray(value) ? value : [value];
  const values = items.filter((item) => item !== null && item !== "").map((item) => wordValue(item, type));
  return values.length > 0 ? [{ name: keys.map(nameOf).join(" · "), values }] : [];
}

function wordValue(value: Json, type: Type): Value {
  if (typeof value === "boolean") return { text: t(`blueprint.${value}`) };
  if (value instanceof Numeral) return { text: String(value) };
  if (typeof value !== "string") return { text: write(value) };
  return { text: labelAnywhere(type, value), range: type.input === "dice" ? describeRoll(value, type) : "" };
}

/** An id's label, by preference in its type's vocabulary. */
function labelAnywhere(type: Type, id: string): string {
  const vocabularies = [terms[type.vocabulary ?? ""], ...Object.values(terms)];
  return vocabularies.find((vocabulary) => vocabulary?.[id])?.[id]?.label ?? id;
}

/** A field's name. For a key that the rules do not have, reachInFeet gives "Reach in feet". */
function nameOf(key: string): string {
  const spaced = key.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  const words = spaced.toLowerCase().match(/[^ _./-]+/g);
  return names[key] ?? words?.join(" ").replace(/^./u, (first) => first.toUpperCase()) ?? key;
}

function table(facts: Fact[]): HTMLElement[] {
  const rows = facts.map(({ name, values }) => make("div", {}, make("dt", {}, name), cell(values)));
  return rows.length > 0 ? [make("dl", {}, ...rows)] : [];
}

function cell(values: Value[]): HTMLElement {
  const element = make("dd");
  for (const [i, { text, range }] of values.entries()) {
    element.append(i > 0 ? `, ${text}` : text);
    if (range) element.append(make("span", { "data-range": true }, ` (${range})`));
  }
  return element;
}
