// The published editor's worker. It answers the calls that site serve would, from the browser's storage.
import { fetchOK } from "../../site/request";
import { type Engine, startEngine } from "./engine";
import type { Answer, Bytes, Call, Change, Result, Setup, Task } from "./messages";
import { Storage } from "./storage";

let engine: Engine;
let storage: Storage;
let offered: string[];

const files = new Map<string, Bytes | undefined>();
/** The changes that storage has refused. They hold in this tab, and are tried again with the next. */
const unkept = new Map<string, Change>();

function apply(change: Change): void {
  files.set(change.name, change.data);
  engine.apply(change);
}

async function catchUp(): Promise<void> {
  const news = await storage.news().catch(() => []); // the next write shows that storage is blocked
  for (const change of news) {
    if (!unkept.has(change.name)) apply(change);
  }
}

/** Gives false if another tab has written first. */
async function commit(changes: Change[]): Promise<boolean> {
  if (changes.length === 0) return true;
  try {
    if (!(await storage.write([...unkept.values(), ...changes]))) return false;
    unkept.clear();
  } catch {
    for (const change of changes) unkept.set(change.name, change);
  }
  for (const change of changes) apply(change);
  return true;
}

type Outcome = Answer & { changes: Change[] };

/** Does some work on the latest files, and makes its changes. If the files changed meanwhile, it starts again. */
async function transact(work: () => Outcome | Promise<Outcome>): Promise<Answer> {
  for (;;) {
    await catchUp();
    const { changes, ...answer } = await work();
    const undo = changes.map(({ name }) => ({ name, data: files.get(name) }));
    if (await commit(changes)) return { ...answer, undo };
  }
}

function making(changes: Change[]): Outcome {
  return { status: 200, type: "", body: new Uint8Array(), version: "", changes };
}

async function bytesOf(source: Blob | Response): Promise<Bytes> {
  return new Uint8Array(await source.arrayBuffer());
}

async function start(setup: Setup): Promise<Answer> {
  const [started, templates] = await Promise.all([startEngine(setup.engine), fetchOK(setup.templates).then(bytesOf)]);
  engine = started;
  storage = new Storage(setup.database);
  offered = setup.offered;
  return transact(() => {
    const changes = engine.adopt(templates);
    if (!changes) throw new Error(`${setup.templates} is damaged`);
    return making(changes);
  });
}

async function answer({ body = "", ...call }: Call): Promise<Answer> {
  const bytes = await bytesOf(new Blob([body]));
  const asked = JSON.stringify({ ...call, offered });
  return transact(() => new Promise((done) => engine.answer(asked, bytes, done)));
}

function perform(task: Task): Promise<Answer> {
  if ("setup" in task) return start(task.setup);
  if ("call" in task) return answer(task.call);
  return transact(() => making(task.restore));
}

// Tasks are done one at a time, so their results come back in the order asked.
let queue = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Task>) => {
  queue = queue.then(async () => {
    const answer = await perform(data).catch((error) => console.error(error));
    const result: Result = { answer: answer ?? undefined, kept: unkept.size === 0 };
    const transfer = answer?.pixels ? [answer.pixels.data.buffer] : [];
    postMessage(result, { transfer });
  });
});
