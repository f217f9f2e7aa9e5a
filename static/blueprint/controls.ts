// Which sort of control a type gets in the form, and what the form calls it.
import { t } from "../site/strings";
import { alternativesOf, elementOf, type Field, hasJsonType, rules, type Type, typeNamed } from "./game";
import type { Place } from "./inputs";
import { typeOf } from "./json";

/** Lists of properties and of items come after the short fields, whatever their order in the JSON. */
export function isLong(field: Field): boolean {
  const type = typeNamed(field.type);
  return type.input === "list" && ["object", "either"].includes(elementOf(type).input);
}

/** Whether it has alternatives, all of which are typed on one line. */
export function isOneLine(type: Type): boolean {
  const isScalar = ({ json }: Type) => json?.every((name) => name !== "array" && name !== "object");
  return type.input === "either" && alternativesOf(type).every(isScalar);
}

export function needsJsonBox({ type, value }: Place): boolean {
  if (type.input === "unknown") return true;
  if (value === undefined) return false;
  if (type.input === "list" || type.input === "object") return !hasJsonType(type, value);
  const takesLine = type.input !== "either" || isOneLine(type);
  return !takesLine || ["array", "object", "unfinished"].includes(typeOf(value));
}

export function typeWords(type: Type): string {
  if (type.input === "list") return t("blueprint.type.list", typeWords(typeNamed(type.item)));
  if (type.input === "choice") return t("blueprint.type.id", type.vocabulary ?? "");
  if (type.input === "either") return alternativesOf(type).map(typeWords).join(t("blueprint.type.or"));
  return t(`blueprint.type.${type === typeNamed(rules.item) ? "blueprint" : type.input}`);
}
