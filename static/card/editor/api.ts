// The engine's calls, which docs/cards-editor.md describes.
import { reword } from "./glossary";
import { home, Refusal } from "./home";
import type { Answer, Call, Change } from "./messages";

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export interface Param {
  name: string;
  kind: string;
  doc?: string;
  label?: Record<string, string>;
  default?: Json;
  options?: string[];
  value?: Json;
}

export interface Problem {
  file: string;
  line: number;
  severity: "error" | "warning";
  message: string;
}

export interface Part {
  path: string[];
  type: string;
  values: JsonObject;
}

/** One direction of a picture that can be dragged, in fractions of that picture. */
export interface Axis {
  keys: string[];
  focus: number;
  shown: number;
}

export interface PictureWindow {
  name: string;
  box: [x: number, y: number, width: number, height: number];
  across: Axis;
  down: Axis;
}

export interface Preview {
  problems: Problem[];
  picture?: ImageBitmap;
  title?: string;
  settings?: Param[];
  fields?: Param[];
  parts?: Part[];
  types?: { name: string; doc: string; params: Param[] | null }[];
  attributes: Param[];
  parents: string[];
  /** What the file itself says, by keys joined with dots. It is null while the text is not a JSON object. */
  own: JsonObject | null;
  windows?: PictureWindow[];
}

export interface ListedCard {
  path: string;
  set: string;
  id: string;
}

export interface ListedSet {
  path: string;
  title: Record<string, string>;
  full: boolean;
}

export interface Sign {
  text: string;
  words?: string;
  image?: string;
}

/** With no value, it removes one. */
export interface Edit {
  keys: string[];
  value?: Json;
}

/** The card or the set that a call has made, if any, and how a browser can undo it. */
export interface Made {
  path?: string;
  undo?: Change[];
}

type Query = Call["query"];

const textOf = ({ body }: Answer) => new TextDecoder().decode(body);

async function call(route: string, query: Query = {}, body?: Blob | string, version?: string): Promise<Answer> {
  const answer = await home.send({ route, query, body, version });
  if (answer.status < 400) return answer;
  if (answer.type !== "application/json") throw new Refusal(textOf(answer));
  const { error, problems }: { error: string; problems?: Problem[] } = JSON.parse(textOf(answer));
  const cause = problems?.find(({ severity }) => severity === "error");
  const isElsewhere = cause && cause.file !== query.path;
  const message = reword(cause?.message ?? error);
  throw new Refusal(isElsewhere ? `${cause.file}:${cause.line} ${message}` : message, answer.status);
}

export async function json<T>(route: string, query?: Query, body?: Blob | string): Promise<T> {
  return JSON.parse(textOf(await call(route, query, body)));
}

export async function text(route: string, query: Query, body: string): Promise<string> {
  return textOf(await call(route, query, body));
}

export async function blob(route: string, query: Query, body?: string): Promise<Blob> {
  const answer = await call(route, query, body);
  return new Blob([answer.body], { type: answer.type });
}

export async function change(route: string, query: Query, body?: Blob | string): Promise<Made> {
  const answer = await call(route, query, body);
  return { ...JSON.parse(textOf(answer)), undo: answer.undo };
}

/** Gives undefined if there is no such file. */
export async function openFile(path: string): Promise<{ text: string; version: string } | undefined> {
  const notFound = 404;
  try {
    const answer = await call("GET file", { path });
    return { text: textOf(answer), version: answer.version };
  } catch (error) {
    if (error instanceof Refusal && error.status === notFound) return undefined;
    throw error;
  }
}

/** Replaces a version, or with * makes a new file. Gives the new version, or undefined if the file is not as expected. */
export async function saveFile(path: string, text: string, version: string): Promise<string | undefined> {
  const preconditionFailed = 412;
  try {
    const answer = await call("PUT file", { path }, text, version);
    return answer.version;
  } catch (error) {
    if (error instanceof Refusal && error.status === preconditionFailed) return undefined;
    throw error;
  }
}

export async function preview(path: string, text: string): Promise<Preview> {
  const answer = await call("POST preview", { path }, text || " "); // an empty body would mean the file as it is saved
  const { image, ...preview }: Preview & { image?: string } = JSON.parse(textOf(answer));
  const png = image && new Blob([Uint8Array.from(atob(image), (letter) => letter.charCodeAt(0))]);
  const source = answer.pixels ?? png;
  return { ...preview, picture: source ? await createImageBitmap(source) : undefined };
}
