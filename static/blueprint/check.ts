// Follows the game's rules, as its twin site/sections/blueprint/rules/check.go does.
// TestBuilderAgreesWithTheBuild holds the two together.
import { t } from "../site/strings";
import {
  alternative,
  candidates,
  type Field,
  fieldOf,
  fits,
  isBlueprint,
  references,
  rules,
  type Severity,
  type Shape,
  shapeOf,
  type Type,
  typeNamed,
} from "./game";
import { childrenOf, type Json, type Members, memberPath, textOf, Unfinished } from "./json";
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
  return [...unfinishedIn(blueprint, ""), ...checker.findings];
}

/** The code of the one fault that no file can have. */
export const unfinished = "unfinished";

function unfinishedIn(value: Json, path: string): Finding[] {
  if (!(value instanceof Unfinished)) return childrenOf(value, path).flatMap(([at, child]) => unfinishedIn(child, at));
  return [{ path, code: unfinished, severity: "error", message: t("blueprint.problem.unfinished", path) }];
}

/** Whether a member that is not one of a shape's fields is no fault. */
export function isAccepted(shape: Shape, key: string, value: Json): boolean {
  return shape.known?.[key] !== undefined || shape.accepted?.[key] === quote(value);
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

  value(value: Json, path: string, declared: Type, lenient = false): void {
    if (this.full || value instanceof Unfinished) return;
    const type = alternative(declared, value);
    if (type.always) {
      this.report(path, type.always, []);
    } else if (type.input === "either") {
      this.report(path, type.wrong ?? "", [quote(value), type.written ?? ""]);
    } else if (!fits(type, value)) {
      this.report(path, type.wrong ?? "", [quote(value), type.vocabulary ?? ""]);
    } else if (type.input === "choice") {
      this.choice(textOf(value), path, type, lenient);
    } else if (type.input === "reference") {
      this.reference(textOf(value), path);
    } else if (type.input === "list" && Array.isArray(value)) {
      for (const [i, item] of value.entries()) this.value(item, `${path}[${i}]`, typeNamed(type.item), lenient);
    } else if (type.input === "object" && value instanceof Map) {
      this.object(value, path, shapeOf(type, value));
    }
  }

  choice(id: string, path: string, type: Type, lenient: boolean): void {
    const args = [quote(id), type.vocabulary ?? ""];
    if (type.rowless?.includes(id)) this.report(path, "missing-data", args);
    if (type.ids?.includes(id)) return;
    const wider = lenient && type.wider?.[id];
    if (wider) this.report(path, "wider-id", [...args, wider]);
    else this.report(path, "unknown-id", args, { hint: suggest(id, candidates(type, lenient)) });
  }

  reference(name: string, path: string): void {
    const named = references.get(name);
    if (!named)
      this.report(path, "unknown-reference", [quote(name)], { hint: suggest(name, [...references.keys()].sort()) });
    else if (named.fault) this.report(path, named.fault, [quote(name)]);
  }

  object(object: Members, path: string, shape: Shape): void {
    const by = shape.by ?? "";
    const owner = textOf(object.get(by));
    if (shape.open) this.report(object.has(by) ? memberPath(path, by) : path, shape.open, [quote(owner)]);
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
    for (const [key, member] of object) {
      if (this.full || fieldOf(shape, key)) continue;
      const at = memberPath(path, key);
      const knownType = shape.known?.[key];
      if (knownType) this.value(member, at, typeNamed(knownType));
      if (isAccepted(shape, key, member)) continue;
      const strayType = shape.strays?.[key];
      if (shape.extra) {
        const hint = intendedField(key, member, absent, strayType !== undefined);
        this.report(at, shape.extra, [key, owner], { hint });
      }
      if (strayType) this.value(member, at, typeNamed(strayType));
      else if (shape.known) this.blueprintsIn(member, at);
    }
  }

  /** Checks the whole blueprints in a value of no known type. */
  blueprintsIn(value: Json, path: string): void {
    if (isBlueprint(value)) this.value(value, path, typeNamed(rules.root));
    else for (const [at, child] of childrenOf(value, path)) this.blueprintsIn(child, at);
  }
}
