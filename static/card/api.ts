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
  const address = fileURL(`_api/card/${route}?${new URLSearchParams(query)}`);
  const response = await fetch(address, init).catch(() => {
    throw new Refusal(t("card.editor.offline"));
  });
  if (response.ok) return response;
  if (response.headers.get("Content-Type") !== "application/json") throw new Refusal(await response.text());
  const { error, problems }: { error: string; problems?: Problem[] } = await response.json();
  const cause = problems?.find(({ severity }) => severity === "error");
  throw new Refusal(cause?.message ?? error, response.status);
}

async function post<T>(route: string, query: Record<string, string>, body: BodyInit): Promise<T> {
  const response = await call(route, query, { method: "POST", body });
  return response.json();
}

function versionOf(response: Response): string {
  return response.headers.get("ETag") ?? "";
}

export async function listCards(): Promise<ListedCard[]> {
  const response = await call("cards", {});
  return response.json();
}

export async function openFile(path: string): Promise<{ text: string; version: string }> {
  const response = await call("file", { path });
  return { text: await response.text(), version: versionOf(response) };
}

/** Replaces the version that was opened, or with none makes a new file. Gives the new version. */
export async function saveFile(path: string, text: string, version?: string): Promise<string> {
  const headers: HeadersInit = version ? { "If-Match": version } : { "If-None-Match": "*" };
  const response = await call("file", { path }, { method: "PUT", headers, body: text });
  return versionOf(response);
}

export function preview(path: string, text: string): Promise<Preview> {
  return post("preview", { path }, text || " "); // an empty body would mean the file as it is saved
}

export function addAsset(path: string, file: File): Promise<{ src: string }> {
  return post("asset", { path, name: file.name }, file);
}

export function saveTemplate(path: string, text: string, name: string): Promise<{ name: string }> {
  return post("template", { path, name }, text);
}
