// Where the cards are: in the portal, behind site serve, or in this browser, behind a worker.
import { fileURL, find } from "../../site/dom";
import { t } from "../../site/strings";
import type { Answer, Call, Change, Result, Setup, Task } from "./messages";

/** Why something that the user asked for was not done. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

interface Home {
  send(call: Call): Promise<Answer>;
}

class Portal implements Home {
  async send({ route, query, body, version }: Call): Promise<Answer> {
    const [method, name] = route.split(" ");
    const headers = new Headers();
    if (version) headers.set(version === "*" ? "If-None-Match" : "If-Match", version);
    try {
      const address = fileURL(`_api/card/${name}?${new URLSearchParams(query)}`);
      const response = await fetch(address, { method, headers, body });
      return {
        status: response.status,
        type: response.headers.get("Content-Type") ?? "",
        version: response.headers.get("ETag") ?? "",
        body: new Uint8Array(await response.arrayBuffer()),
      };
    } catch {
      throw new Refusal(t("card.editor.offline"));
    }
  }
}

class Browser implements Home {
  /** Whether all the work so far is in storage. */
  kept = true;
  /** Settles once the engine can answer. */
  readonly ready: Promise<unknown>;

  #worker: Worker;
  #waiting: ((answer?: Answer) => void)[] = [];
  #stopped = false;

  constructor(setup: Setup) {
    this.#worker = new Worker(fileURL(setup.worker));
    this.#worker.onmessage = ({ data }: MessageEvent<Result>) => {
      this.kept = data.kept;
      this.#waiting.shift()?.(data.answer);
    };
    this.#worker.onerror = () => {
      this.#stopped = true;
      this.#worker.terminate();
      for (const settle of this.#waiting.splice(0)) settle();
    };
    // Portals may share an origin, and each keeps its own cards.
    const database = setup.database + new URL(fileURL("")).pathname;
    const addresses = { engine: fileURL(setup.engine), templates: fileURL(setup.templates) };
    this.ready = this.#ask({ setup: { ...setup, ...addresses, database } });
  }

  #ask(task: Task): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const settle = (answer?: Answer) => (answer ? resolve(answer) : reject(new Refusal(t("card.editor.stopped"))));
      if (this.#stopped) return settle();
      this.#waiting.push(settle);
      this.#worker.postMessage(task);
    });
  }

  send(call: Call): Promise<Answer> {
    return this.#ask({ call });
  }

  /** Makes some changes, and gives those that would undo them. */
  async restore(changes: Change[]): Promise<Change[]> {
    const { undo = [] } = await this.#ask({ restore: changes });
    return undo;
  }
}

const setup: Setup | null = JSON.parse(find("script[data-setup]").textContent);

/** It is undefined under site serve. */
export const browser = setup ? new Browser(setup) : undefined;
export const home: Home = browser ?? new Portal();
