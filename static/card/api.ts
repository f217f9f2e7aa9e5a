// The editor's HTTP API, which docs/cards-editor.md describes.
import { fileURL } from "../site/dom";
import { t } from "../site/strings";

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

export interface Preview {
  problems: Problem[];
  image?: string;
  settings?: Param[];
  fields?: Param[];
  parts?: Part[];
  types?: { name: string; doc: string; params: Param[] | null }[];
  attributes: Param[];
  parents: string[];
}

export interface ListedCard {
  path: string;
  set: string;
  id: string;
}

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

async function call(route: string, query: Record<string, string>, init?: RequestInit): Promise<Response> {
  const response = await fetch(fileURL(`_api/card/${route}?${new URLSearchParams(query)}`), init).catch(() => {
    throw new Refusal(t("card.editor.offline"));
  });
  if (response.ok) return response;
  if (response.headers.get("Content-Type") !== "application/json") throw new Refusal(await response.text());
  const { error, problems }: { error: string; problems?: Problem[] } = await response.json();
  throw new Refusal(problems?.find(({ severity }) => severity === "error")?.message ?? error, response.status);
}

async function post<T>(route: string, query: Record<string, string>, body: BodyInit): Promise<T> {
  return (await call(route, query, { method: "POST", body })).json();
}

export async function listCards(): Promise<ListedCard[]> {
  return (await call("cards", {})).json();
}

export async function openFile(path: string): Promise<{ text: string; version: string }> {
  const response = await call("file", { path });
  return { text: await response.text(), version: response.headers.get("ETag") ?? "" };
}

/** Replaces the version that was opened, or with none makes a new file. Gives the new version. */
export async function saveFile(path: string, text: string, version?: string): Promise<string> {
  const headers: HeadersInit = version ? { "If-Match": version } : { "If-None-Match": "*" };
  return (await call("file", { path }, { method: "PUT", headers, body: text })).headers.get("ETag") ?? "";
}

// An empty body would mean the file as it is saved.
export const preview = (path: string, text: string) => post<Preview>("preview", { path }, text || " ");
export const addAsset = (path: string, file: File) => post<{ src: string }>("asset", { path, name: file.name }, file);
export const saveTemplate = (path: string, text: string, name: string) =>
  post<{ name: string }>("template", { path, name }, text);
