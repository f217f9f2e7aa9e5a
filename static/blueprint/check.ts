// Follows the game's rules, as its twin site/sections/blueprint/rules/check.go does.
// TestBuilderAgreesWithTheBuild holds the two together.
import { t } from "../site/strings";
import {
  candidates,
  type Field,
  fieldOf,
  memberPath,
  rules,
  type Severity,
  type Shape,
  shapeOf,
  type Type,
  typeNamed,
} from "./game";
import { type Json, type Members, textOf, typeOf } from "./json";
import { suggest } from "./suggest";

export interface Finding {
  path: string;
  code: string;
  severity: Severity;
  message: string;
  /** The fault is that nothing is at the path. */
  absent?: boolean;
}

export function check(blueprint: Json): Finding[] {
  const checker = new Checker();
  checker.value(blueprint, "", typeNamed(rules.root));
  return checker.findings;
}

/** Whether a member that is not one of a shape's fields is no fault. */
export function isAccepted(shape: Shape, key: string, value: Json): boolean {
  return shape.accepted?.[key] === "" || shape.accepted?.[key] === quote(value);
}

export function hasJsonType(type: Type, value: Json): boolean {
  return type.json?.includes(typeOf(value)) ?? true;
}

function fits(type: Type, value: Json): boolean {
  if (!hasJsonType(type, value)) return false;
  return !type.pattern || new RegExp(type.pattern).test(String(value));
}

const maxQuoted = 60;

/** Shows a value briefly, in no particular language. */
function quote(value: Json): string {
  if (Array.isArray(value)) return "[…]";
  if (value instanceof Map) return "{…}";
  if (typeof value !== "string") return String(value);
  const letters = [...value];
  return letters.length > maxQuoted ? `'${letters.slice(0, maxQuoted).join("")}…'` : `'${value}'`;
}

/** Guesses which absent field an unknown one stands for. */
function intendedField(key: string, value: Json, absent: Field[], isStray: boolean): string | undefined {
  const [only, other] = absent;
  if (only && !other && typeof value === "string") {
    const wanted = typeNamed(only.type);
    if (wanted.input === "choice" && (isStray || wanted.ids?.includes(value))) return only.name;
  }
  const absentNames = absent.map((field) => field.name);
  return suggest(key, absentNames);
}

class Checker {
  findings: Finding[] = [];

  get full(): boolean {
    return this.findings.length > rules.limits.findings;
  }

  report(path: string, fault: string, args: string[], { hint = "", absent = false } = {}): void {
    if (this.full) return;
    if (this.findings.length === rules.limits.findings) {
      fault = "too-many";
      hint = "";
    }
    const [code = ""] = fault.split(".");
    const plain = t(`blueprint.problem.${fault}`, path, ...args);
    const message = hint ? t("blueprint.problem.hint", plain, hint) : plain;
    this.findings.push({ path, code, severity: rules.severities[code] ?? "error", message, absent });
  }

  value(value: Json, path: string, type: Type, lenient = false): void {
    if (this.full) return;
    if (!fits(type, value)) {
      this.report(path, type.wrong ?? "", [quote(value), type.vocabulary ?? ""]);
    } else if (type.input === "choice") {
      this.choice(textOf(value), path, type, lenient);
    } else if (type.input === "list" && Array.isArray(value)) {
      for (const [i, item] of value.entries()) this.value(item, `${path}[${i}]`, typeNamed(type.item), lenient);
    } else if (type.input === "object" && value instanceof Map) {
      this.object(value, path, shapeOf(type, value));
    }
  }

  choice(id: string, path: string, type: Type, lenient: boolean): void {
    if (type.ids?.includes(id)) return;
    const args = [quote(id), type.vocabulary ?? ""];
    const wider = lenient && type.wider?.[id];
    if (wider) this.report(path, "wider-id", [...args, wider]);
    else this.report(path, "unknown-id", args, { hint: suggest(id, candidates(type, lenient)) });
  }

  object(object: Members, path: string, shape: Shape): void {
    const by = shape.by ?? "";
    const owner = textOf(object.get(by));
    const absent: Field[] = [];
    for (const field of shape.fields) {
      const member = object.get(field.name);
      const at = memberPath(path, field.name);
      if (member !== undefined) {
        this.value(member, at, typeNamed(field.type), field.lenient);
      } else if (field.missing) {
        absent.push(field);
        this.report(at, field.missing, [field.name, owner], { absent: true });
      }
    }
    let openUnreported = object.has(by);
    for (const [key, member] of object) {
      if (this.full || fieldOf(shape, key) || isAccepted(shape, key, member)) continue;
      const at = memberPath(path, key);
      const strayType = shape.strays?.[key];
      if (shape.extra) {
        const hint = intendedField(key, member, absent, strayType !== undefined);
        this.report(at, shape.extra, [key, owner], { hint });
      } else if (shape.open && openUnreported) {
        openUnreported = false;
        this.report(memberPath(path, by), shape.open, [owner]);
      }
      if (strayType) this.value(member, at, typeNamed(strayType));
    }
  }
}
