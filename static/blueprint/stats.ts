// The builder's stat block. It is the twin of site/sections/blueprint/stats.go, and adds only the range of each roll.
// TestBuilderAgreesWithTheBuild holds the two together.
import { make } from "../site/dom";
import { t } from "../site/strings";
import { isAccepted } from "./check";
import { decimalMark } from "./dice";
import {
  alternative,
  candidates,
  elementOf,
  type Fact,
  fieldOf,
  isBlueprint,
  isProperty,
  labelOf,
  nameOf,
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
import { childrenOf, type Json, type Members, Numeral, textOf } from "./json";

export function statBlock(blueprint: Members): HTMLElement[] {
  const { title, content } = describe(blueprint);
  return [make("h2", {}, title || t("blueprint.stats")), ...content];
}

function describe(blueprint: Members): { title: string; content: HTMLElement[] } {
  const shape = shapeOf(typeNamed(rules.root), blueprint);
  let title = "";
  const own: Fact[] = [];
  const figures: Fact[] = [];
  const properties: HTMLElement[] = [];
  const inner: HTMLElement[] = [];
  for (const [key, value] of blueprint) {
    const type = declaredType(shape, key);
    if (key === shape.by) title = labelOf(type, textOf(value));
    else if (key === "$schema" || isFollowedSwitch(shape, key)) continue;
    else if (isProperty(type)) properties.push(...effects(value, type));
    else own.push(...facts([key], value, type));
    inner.push(...parts(key, value));
    figures.push(...figuresOf(alternative(type, value), textOf(value)));
  }
  const list = properties.length > 0 ? [make("ul", {}, ...properties)] : [];
  return { title, content: [...table(own), ...table(figures), ...list, ...inner] };
}

/** A stat block for each whole blueprint in a value, however deep. */
function parts(key: string, value: Json): HTMLElement[] {
  if (!isBlueprint(value)) return childrenOf(value).flatMap(([, child]) => parts(key, child));
  const { title, content } = describe(value);
  const heading = make("h3", {}, nameOf(key), title && ` · ${title}`);
  return [make("section", { class: "part" }, heading, ...content)];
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
  if (!candidates(type, true).includes(id)) return [];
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
  return [make("li", {}, make("strong", {}, labelOf(type, id)), ...table(parameters))];
}

/** Words the member that some keys lead to. An object gives a line for each value in it. */
function facts(keys: string[], value: Json, type: Type): Fact[] {
  const members = groupIn(value);
  if (members) return members.flatMap(([key, member]) => facts([...keys, key], member, type));
  const values = wordValues(Array.isArray(value) ? value : [value], type);
  return values.length > 0 ? [{ name: keys.map(nameOf).join(" · "), values }] : [];
}

/** The members of an object, unless it is a whole blueprint, which has a stat block of its own. */
function groupIn(value: Json): [string, Json][] | undefined {
  const members = value instanceof Map ? [...value] : undefined;
  return isBlueprint(value) ? undefined : members;
}

function wordValues(items: Json[], type: Type): Value[] {
  return items.map((item) => wordValue(item, alternative(type, item))).filter(({ text }) => text !== "");
}

function wordValue(value: Json, type: Type): Value {
  if (typeof value === "boolean") return { text: t(`blueprint.${value}`) };
  if (value instanceof Numeral) return { text: String(value).replace(".", decimalMark) };
  if (Array.isArray(value)) return { text: listed(wordValues(value, type)) };
  if (typeof value === "string" && value !== "") {
    return { text: labelOf(type, value), range: type.input === "dice" ? describeRoll(value, type) : "" };
  }
  const lines = (groupIn(value) ?? []).flatMap(([key, member]) => facts([key], member, type));
  return { text: lines.map(({ name, values }) => `${name} ${listed(values)}`).join(" · ") };
}

function listed(values: Value[]): string {
  return values.map(({ text }) => text).join(", ");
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
