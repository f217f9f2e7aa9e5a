// What the page and its engine say to one another, whether that is site serve or a worker.

export type Bytes = Uint8Array<ArrayBuffer>;

/** A file to write or, if it has no data, to remove. */
export interface Change {
  name: string;
  data?: Bytes;
}

/** One of the calls in docs/cards-editor.md. */
export interface Call {
  route: string;
  query: Record<string, string>;
  body?: Blob | string;
  /** Of the file as it was opened, or * for one that must be new. */
  version?: string;
}

export interface Answer {
  status: number;
  type: string;
  body: Bytes;
  version: string;
  pixels?: ImageData;
  /** The changes that would undo the call. */
  undo?: Change[];
}

/** What a published editor is made of. Its files are given by address. */
export interface Setup {
  worker: string;
  engine: string;
  templates: string;
  offered: string[];
  database: string;
}

export type Task = { setup: Setup } | { call: Call } | { restore: Change[] };

/** With no answer, the engine has failed. `kept` is whether all the work so far is in the browser's storage. */
export interface Result {
  answer?: Answer;
  kept: boolean;
}
